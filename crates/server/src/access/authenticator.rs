//! Turns a request's tokens into an [`Actor`].

use std::net::IpAddr;

use kob_protocol::User;
use kob_store::{Account, Store};

use super::{Actor, Identity, SessionTokens, Who, personal_token};
use crate::common::ServerResult;

/// What a caller has presented. It has no `Debug`, so that no token gets into a log.
#[derive(Clone)]
pub struct Credentials {
    /// A session token, a personal token or a guest's token.
    pub token: Option<String>,
    /// A browser keeps a guest's token apart, so that it can hold both.
    pub guest_token: Option<String>,
    pub address: IpAddr,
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
            Some(token) => self.identity(token).await?,
            None => Identity::Anonymous,
        };
        let mut tokens = credentials.guest_token.iter().chain(&credentials.token);
        let guest = tokens.find_map(|token| self.guest_number(token));
        Ok(Actor { identity, guest, address: credentials.address })
    }

    async fn identity(&self, token: &str) -> ServerResult<Identity> {
        if let Some(hash) = personal_token::hash(token) {
            let account = self.store.account_with_token(&hash).await?;
            return Ok(identity_of(account, Identity::PersonalToken));
        }
        let Some(claims) = self.sessions.read(token) else { return Ok(Identity::Anonymous) };
        let Who::User(id) = claims.who else { return Ok(Identity::Anonymous) };
        let account = self.store.account(id).await?;
        let account = account.filter(|account| account.token_epoch == claims.epoch);
        Ok(identity_of(account, Identity::Session))
    }

    fn guest_number(&self, token: &str) -> Option<u64> {
        match self.sessions.read(token)?.who {
            Who::Guest(number) => Some(number),
            Who::User(_) => None,
        }
    }
}

fn identity_of(account: Option<Account>, signed_in: fn(User) -> Identity) -> Identity {
    match account {
        None => Identity::Anonymous,
        Some(account) if account.is_banned => Identity::Banned,
        Some(account) => signed_in(account.user),
    }
}
