//! Turns a request's tokens into an [`Actor`].

use std::net::IpAddr;

use kob_protocol::User;
use kob_store::{Account, SessionRecord, SessionUse, Store};
use time::{Duration, OffsetDateTime};
use tokio::sync::Semaphore;

use super::{Actor, Identity, SessionTokens, Who, personal_token};
use crate::common::ServerResult;

/// How far out of date a session's last use may be. Noting each would make every read a write.
const USE_NOTED_EVERY: Duration = Duration::HOUR;

/// A use that finds no place here is not noted. The next request's is.
static NOTING_USES: Semaphore = Semaphore::const_new(4);

/// What a caller has presented. It has no `Debug`, so that no token gets into a log.
#[derive(Clone)]
pub struct Credentials {
    /// A session token, a personal token or a guest's token.
    pub token: Option<String>,
    /// A browser keeps a guest's token apart, so that it can hold both.
    pub guest_token: Option<String>,
    pub address: IpAddr,
    pub device: String,
}

#[derive(Clone)]
pub struct Authenticator {
    pub(crate) store: Store,
    pub(crate) sessions: SessionTokens,
}

impl Authenticator {
    /// A token that is forged, expired or revoked counts as none.
    pub async fn identify(&self, credentials: &Credentials) -> ServerResult<Actor> {
        let identity = match &credentials.token {
            Some(token) => self.identity(token, credentials).await?,
            None => Identity::Anonymous,
        };
        let mut tokens = credentials.guest_token.iter().chain(&credentials.token);
        let guest = tokens.find_map(|token| self.guest_number(token));
        Ok(Actor {
            identity,
            guest,
            address: credentials.address,
            device: credentials.device.clone(),
        })
    }

    /// Whether this site signed a token that has not expired.
    pub fn issued(&self, token: &str) -> bool {
        self.sessions.read(token).is_some()
    }

    async fn identity(&self, token: &str, credentials: &Credentials) -> ServerResult<Identity> {
        if let Some(hash) = personal_token::hash(token) {
            let found = self.store.account_with_token(&hash).await?;
            let Some((account, scope)) = found else { return Ok(Identity::Anonymous) };
            return Ok(unless_banned(account, |user| Identity::PersonalToken(user, scope)));
        }
        let Some(claims) = self.sessions.read(token) else { return Ok(Identity::Anonymous) };
        let Who::User(id) = claims.who else { return Ok(Identity::Anonymous) };
        let session = claims.used_by(id, credentials.address, &credentials.device);
        let found = self.store.account_with_session(id, session.id).await?;
        let found = found.filter(|(account, _)| account.token_epoch == claims.epoch);
        let Some((account, record)) = found else { return Ok(Identity::Anonymous) };
        let recently = (OffsetDateTime::now_utc() - USE_NOTED_EVERY).unix_timestamp();
        match record {
            SessionRecord::Ended => return Ok(Identity::Anonymous),
            SessionRecord::UsedAt(time) if time > recently => {}
            SessionRecord::UsedAt(_) | SessionRecord::None => self.note_use(session.clone()),
        }
        Ok(unless_banned(account, |user| Identity::Session(user, session)))
    }

    /// In the background, since a read must work while writes do not.
    fn note_use(&self, session: SessionUse) {
        let Ok(permit) = NOTING_USES.try_acquire() else { return };
        let store = self.store.clone();
        tokio::spawn(async move {
            _ = store.note_session_use(session).await;
            drop(permit);
        });
    }

    fn guest_number(&self, token: &str) -> Option<u64> {
        match self.sessions.read(token)?.who {
            Who::Guest(number) => Some(number),
            Who::User(_) => None,
        }
    }
}

fn unless_banned(account: Account, signed_in: impl FnOnce(User) -> Identity) -> Identity {
    if account.is_banned { Identity::Banned } else { signed_in(account.user) }
}
