//! Signed tokens, for users and for guests who follow a challenge link.

use jsonwebtoken::{DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use time::{Duration, OffsetDateTime};

use super::{Who, hs256};
use crate::common::{ServerResult, internal};

pub const SESSION_LIFETIME: Duration = Duration::days(30);

#[derive(Serialize, Deserialize)]
pub struct Claims {
    pub who: Who,
    /// Raising a user's epoch in the database ends all of their sign-ins.
    pub epoch: i32,
    exp: i64,
}

#[derive(Clone)]
pub struct SessionTokens {
    signing: EncodingKey,
    checking: DecodingKey,
}

impl SessionTokens {
    pub fn new(secret: &[u8]) -> jsonwebtoken::errors::Result<Self> {
        hs256::install();
        Ok(Self {
            signing: EncodingKey::from_secret(secret)?,
            checking: DecodingKey::from_secret(secret)?,
        })
    }

    pub fn issue(&self, who: Who, epoch: i32) -> ServerResult<String> {
        self.issue_at(who, epoch, OffsetDateTime::now_utc())
    }

    fn issue_at(&self, who: Who, epoch: i32, now: OffsetDateTime) -> ServerResult<String> {
        let claims = Claims { who, epoch, exp: (now + SESSION_LIFETIME).unix_timestamp() };
        jsonwebtoken::encode(&Header::default(), &claims, &self.signing).map_err(internal)
    }

    /// `None` if the token is malformed, forged or expired.
    pub fn read(&self, token: &str) -> Option<Claims> {
        Some(jsonwebtoken::decode(token, &self.checking, &Validation::default()).ok()?.claims)
    }
}

#[cfg(test)]
mod tests {
    use kob_protocol::UserId;

    use super::*;

    const WHO: Who = Who::User(UserId(7));

    #[test]
    fn a_token_lasts_its_lifetime_and_no_longer() {
        let tokens = SessionTokens::new(&b"secret".repeat(16)).unwrap();
        let aged = |age| tokens.issue_at(WHO, 0, OffsetDateTime::now_utc() - age).unwrap();
        assert_eq!(tokens.read(&aged(SESSION_LIFETIME - Duration::HOUR)).unwrap().who, WHO);
        assert!(tokens.read(&aged(SESSION_LIFETIME + Duration::HOUR)).is_none());
    }

    #[test]
    fn a_token_of_another_server_is_refused() {
        let token = SessionTokens::new(&b"theirs".repeat(16)).unwrap().issue(WHO, 0).unwrap();
        assert!(SessionTokens::new(&b"ours".repeat(16)).unwrap().read(&token).is_none());
    }
}
