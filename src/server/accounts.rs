use leptos_i18n::Locale as _;

use super::{
    Call, Reply,
    call::{GUEST_COOKIE, USER_COOKIE},
    random_bits, require,
    store::Account,
    tokens::Who,
    usernames,
};
use crate::{
    i18n::Locale,
    protocol::{ApiError, ChallengeId, ErrorCode, PASSWORD_LENGTH, Session, User},
};

impl Call {
    pub async fn register(
        &self,
        username: &str,
        password: String,
        confirm: Option<String>,
        invite: &str,
    ) -> Reply<Session> {
        self.site.rates.registrations.spend(self.peer.address.into())?;
        self.may_register(invite).await?;
        let username = usernames::validate(username)?;
        check_new_password(&password, confirm)?;
        let hash = self.site.passwords.hash(password).await?;
        let key = usernames::key(&username);
        let account = self.site.store.create_account(username, key, hash).await?;
        tracing::info!(user = account.user.id.0, address = %self.peer.address, "registered");
        self.start_session(account)
    }

    pub async fn login(&self, username: &str, password: String) -> Reply<Session> {
        self.site.rates.sign_ins.spend(self.peer.address.into())?;
        let account = self.site.store.account_named(&usernames::key(username)).await?;
        let account = account.ok_or(ErrorCode::WrongPassword)?;
        require(self.knows_password(&account, password).await?, ErrorCode::WrongPassword)?;
        require(!account.is_banned, ErrorCode::Banned)?;
        self.start_session(account)
    }

    async fn knows_password(&self, account: &Account, password: String) -> Reply<bool> {
        let (user, address) = (account.user.id, self.peer.address);
        self.site.rates.guesses.spend((address.into(), user))?;
        let is_right = self.site.passwords.verify(password, &account.password_hash).await?;
        if !is_right {
            tracing::info!(user = user.0, %address, "a wrong password");
        }
        Ok(is_right)
    }

    /// The caller's account, if this is its password.
    async fn unlock_account(&self, password: String) -> Reply<Account> {
        let account = self.site.store.account(self.signed_in()?.id).await?;
        let account = account.ok_or(ErrorCode::SignInRequired)?;
        require(self.knows_password(&account, password).await?, ErrorCode::NotYourPassword)?;
        Ok(account)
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
    pub async fn admit_guest(&self, challenge: &ChallengeId) -> Reply<()> {
        if self.user.is_some() || self.guest.is_some() {
            return Ok(());
        }
        self.site.arena.challenge(challenge, None).await?;
        let token = self.site.tokens.issue(Who::Guest(random_bits()?), 0)?;
        self.set_cookie(GUEST_COOKIE, Some(&token))
    }

    pub async fn update_account(
        &self,
        nickname: Option<String>,
        language: Option<String>,
    ) -> Reply<User> {
        let user = self.signed_in()?.clone();
        let nickname = nickname.map_or(Ok(user.nickname), |typed| usernames::nickname(&typed))?;
        if language
            .as_deref()
            .is_some_and(|code| Locale::get_all().iter().all(|known| known.as_str() != code))
        {
            return Err(ApiError::from(ErrorCode::BadRequest)
                .because("it is en or zh")
                .in_field("language"));
        }
        Ok(self
            .site
            .store
            .set_preferences(user.id, nickname, language.or(user.language))
            .await?
            .user)
    }

    /// Ends every sign-in, and gives the caller a new one.
    pub async fn change_password(
        &self,
        old: String,
        new: String,
        confirm: Option<String>,
    ) -> Reply<Session> {
        let (id, site) = (self.signed_in()?.id, &self.site);
        check_new_password(&new, confirm).map_err(|error| match error.code {
            ErrorCode::PasswordLength => error.in_field("new_password"),
            _ => error,
        })?;
        let account = self.unlock_account(old).await?;
        let account = site.store.set_password(&account, site.passwords.hash(new).await?).await?;
        site.arena.disconnect(id).await;
        self.start_session(account)
    }

    pub async fn delete_account(&self, password: String) -> Reply<()> {
        let id = self.unlock_account(password).await?.user.id;
        self.site.store.delete_account(id).await?;
        tracing::info!(user = id.0, "deleted their account");
        self.site.arena.disconnect(id).await;
        self.site.schedule_changed.ring();
        self.logout()
    }
}

fn check_new_password(password: &str, confirm: Option<String>) -> Reply<()> {
    require(PASSWORD_LENGTH.contains(&password.chars().count()), ErrorCode::PasswordLength)?;
    require(confirm.is_none_or(|again| again == password), ErrorCode::PasswordMismatch)
}
