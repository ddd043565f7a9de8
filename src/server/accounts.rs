use super::{
    Call, Reply,
    call::{GUEST_COOKIE, USER_COOKIE},
    random_bits, require,
    store::{Account, PageNumber},
    tokens::Who,
    usernames,
};
use crate::protocol::{
    ChallengeId, ErrorCode, Listing, PASSWORD_LENGTH, RankedPlayer, Session, User,
};

impl Call {
    pub async fn register(
        &self,
        username: &str,
        password: String,
        confirm: Option<String>,
    ) -> Reply<Session> {
        let username = usernames::validate(username)?;
        require(PASSWORD_LENGTH.contains(&password.chars().count()), ErrorCode::PasswordLength)?;
        require(confirm.is_none_or(|again| again == password), ErrorCode::PasswordMismatch)?;
        let hash = self.site.passwords.hash(password).await?;
        let key = usernames::key(&username);
        self.start_session(self.site.store.create_account(username, key, hash).await?)
    }

    pub async fn login(&self, username: &str, password: String) -> Reply<Session> {
        let account = self.site.store.account_named(&usernames::key(username)).await?;
        let account = account.ok_or(ErrorCode::WrongPassword)?;
        let right = self.site.passwords.verify(password, &account.password_hash).await?;
        require(right, ErrorCode::WrongPassword)?;
        self.start_session(account)
    }

    fn start_session(&self, Account { user, epoch, .. }: Account) -> Reply<Session> {
        let token = self.site.tokens.issue(Who::User(user.id), epoch)?;
        self.set_cookie(USER_COOKIE, Some(&token))?;
        Ok(Session { token, user })
    }

    pub fn logout(&self) -> Reply<()> {
        self.set_cookie(USER_COOKIE, None)
    }

    pub fn me(&self) -> Reply<User> {
        self.signed_in().cloned()
    }

    /// Gives the holder of a challenge link an identity that survives a reload.
    pub fn admit_guest(&self, challenge: &ChallengeId) -> Reply<()> {
        if self.user.is_some() || self.guest.is_some() {
            return Ok(());
        }
        require(self.site.arena.has_challenge(challenge), ErrorCode::ChallengeGone)?;
        let token = self.site.tokens.issue(Who::Guest(random_bits()?), 0)?;
        self.set_cookie(GUEST_COOKIE, Some(&token))
    }

    pub async fn player_rankings(&self, page: Option<u64>) -> Reply<Listing<RankedPlayer>> {
        self.may_read()?;
        self.site.store.player_rankings(PageNumber::new(page)?).await
    }
}
