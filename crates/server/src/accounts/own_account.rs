//! What people do with their own account: register, sign in, change it and delete it.

use kob_protocol::{ChallengeId, ErrorCode, LANGUAGES, PASSWORD_LENGTH, Session, User, UserId};
use kob_store::{Account, Store};

use super::{Passwords, RegistrationRules};
use crate::{
    access::{Actor, Claims, SessionTokens, Who, policy},
    common::{
        ServerError, ServerResult, random_bits,
        rate_limits::{self, Network, RateLimit},
        require, usernames,
    },
    live::Live,
};

pub struct Accounts {
    store: Store,
    passwords: Passwords,
    sessions: SessionTokens,
    registration: RegistrationRules,
    live: Live,
    registration_limit: RateLimit<Network>,
    sign_in_limit: RateLimit<Network>,
    /// By address as well as by user, so that nobody can lock a user out from afar.
    guess_limit: RateLimit<(Network, UserId)>,
}

pub struct RegistrationForm {
    pub username: String,
    pub password: String,
    /// The password again. A script may leave it out.
    pub confirm: Option<String>,
    pub invite_code: String,
}

impl Accounts {
    pub(crate) fn new(
        store: Store,
        passwords: Passwords,
        sessions: SessionTokens,
        registration: RegistrationRules,
        live: Live,
    ) -> Self {
        Self {
            store,
            passwords,
            sessions,
            registration,
            live,
            registration_limit: RateLimit::new(rate_limits::REGISTRATIONS),
            sign_in_limit: RateLimit::new(rate_limits::SIGN_INS),
            guess_limit: RateLimit::new(rate_limits::PASSWORD_GUESSES),
        }
    }

    pub async fn register(&self, actor: &Actor, form: RegistrationForm) -> ServerResult<Session> {
        self.registration_limit.spend(actor.address.into())?;
        self.registration.admit(&form.invite_code).await?;
        let username = usernames::validate(&form.username)?;
        check_new_password(&form.password, form.confirm)?;

        let hash = self.passwords.hash(form.password).await?;
        let key = usernames::key(&username);
        let account = self.store.create_account(username, key, hash).await?;
        tracing::info!(user = account.user.id.0, address = %actor.address, "registered");
        self.start_session(actor, account).await
    }

    pub async fn sign_in(
        &self,
        actor: &Actor,
        username: &str,
        password: String,
    ) -> ServerResult<Session> {
        self.sign_in_limit.spend(actor.address.into())?;
        let account = self.store.account_named(&usernames::key(username)).await?;
        let account = account.ok_or(ErrorCode::WrongPassword)?;
        require(self.is_password(actor, &account, password).await?, ErrorCode::WrongPassword)?;
        require(!account.is_banned, ErrorCode::Banned)?;
        self.start_session(actor, account).await
    }

    /// Gives the holder of a challenge link a token, so that they are the same guest after a reload.
    /// `None` if they are known already.
    pub async fn admit_guest(
        &self,
        actor: &Actor,
        challenge: &ChallengeId,
    ) -> ServerResult<Option<String>> {
        if actor.user().is_some() || actor.guest.is_some() {
            return Ok(None);
        }
        self.live.challenge(challenge, None).await?;
        let claims = Claims::new(Who::Guest(random_bits()?), 0)?;
        self.sessions.sign(&claims).map(Some)
    }

    /// What is `None` stays as it is.
    pub async fn update(
        &self,
        actor: &Actor,
        nickname: Option<String>,
        language: Option<String>,
    ) -> ServerResult<User> {
        let user = policy::fully_signed_in(actor)?;
        let nickname = nickname.map(|typed| usernames::nickname(&typed)).transpose()?;
        if language.as_deref().is_some_and(|code| !LANGUAGES.contains(&code)) {
            let error = ServerError::from(ErrorCode::BadRequest);
            return Err(error.because("it is en or zh").in_field("language"));
        }
        Ok(self.store.set_preferences(user.id, nickname, language).await?.user)
    }

    /// Ends every session of the user's, and gives the actor a new one.
    pub async fn change_password(
        &self,
        actor: &Actor,
        old: String,
        new: String,
        confirm: Option<String>,
    ) -> ServerResult<Session> {
        policy::fully_signed_in(actor)?;
        check_new_password(&new, confirm).map_err(|error| match error.code() {
            ErrorCode::PasswordLength => error.in_field("new_password"),
            _ => error,
        })?;
        let is_the_same = old == new;
        let account = self.confirm_password(actor, old).await?;
        require(!(is_the_same && account.user.must_choose_password), ErrorCode::SamePassword)?;
        let hash = self.passwords.hash(new).await?;
        let account = self.store.set_password(&account, hash).await?;
        self.live.disconnect(account.user.id).await;
        self.start_session(actor, account).await
    }

    pub async fn delete(&self, actor: &Actor, password: String) -> ServerResult<()> {
        let id = self.confirm_password(actor, password).await?.user.id;
        require(!self.store.is_made_by_a_class(id).await?, ErrorCode::ClassAccount)?;
        self.store.delete_account(id).await?;
        tracing::info!(user = id.0, "deleted their account");
        self.live.disconnect(id).await;
        Ok(())
    }

    /// The actor's account, if this is its password.
    async fn confirm_password(&self, actor: &Actor, password: String) -> ServerResult<Account> {
        let id = policy::fully_signed_in(actor)?.id;
        let account = self.store.account(id).await?.ok_or(ErrorCode::SignInRequired)?;
        require(self.is_password(actor, &account, password).await?, ErrorCode::NotYourPassword)?;
        Ok(account)
    }

    async fn is_password(
        &self,
        actor: &Actor,
        account: &Account,
        password: String,
    ) -> ServerResult<bool> {
        let user = account.user.id;
        self.guess_limit.spend((actor.address.into(), user))?;
        let is_right = self.passwords.verify(password, &account.password_hash).await?;
        if !is_right {
            tracing::info!(user = user.0, address = %actor.address, "a wrong password");
        }
        Ok(is_right)
    }

    async fn start_session(&self, actor: &Actor, account: Account) -> ServerResult<Session> {
        let id = account.user.id;
        let claims = Claims::new(Who::User(id), account.token_epoch)?;
        // If this fails, the token works all the same, and is listed once it is used.
        _ = self.store.note_session_use(claims.used_by(id, actor.address, &actor.device)).await;
        Ok(Session { token: self.sessions.sign(&claims)?, user: account.user })
    }
}

fn check_new_password(password: &str, confirm: Option<String>) -> ServerResult<()> {
    require(PASSWORD_LENGTH.contains(&password.chars().count()), ErrorCode::PasswordLength)?;
    require(confirm.is_none_or(|again| again == password), ErrorCode::PasswordMismatch)
}
