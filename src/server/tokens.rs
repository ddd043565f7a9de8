//! Signed tokens, for users and for guests who follow a challenge link.

use jsonwebtoken::{DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use time::{Duration, OffsetDateTime};

use super::{Reply, internal};
use crate::protocol::UserId;

pub const LIFETIME: Duration = Duration::days(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    User(UserId),
    Guest(u64),
}

#[derive(Serialize, Deserialize)]
pub struct Claims {
    pub who: Who,
    /// Raising a user's epoch in the database ends all of their sign-ins.
    pub epoch: i32,
    exp: i64,
}

pub struct Tokens {
    signing: EncodingKey,
    checking: DecodingKey,
}

impl Tokens {
    pub fn new(secret: &str) -> jsonwebtoken::errors::Result<Self> {
        let secret = secret.as_bytes();
        Ok(Self {
            signing: EncodingKey::from_secret(secret)?,
            checking: DecodingKey::from_secret(secret)?,
        })
    }

    pub fn issue(&self, who: Who, epoch: i32) -> Reply<String> {
        self.issue_at(who, epoch, OffsetDateTime::now_utc())
    }

    fn issue_at(&self, who: Who, epoch: i32, now: OffsetDateTime) -> Reply<String> {
        let claims = Claims { who, epoch, exp: (now + LIFETIME).unix_timestamp() };
        jsonwebtoken::encode(&Header::default(), &claims, &self.signing).map_err(internal)
    }

    /// `None` if the token is malformed, forged or expired.
    pub fn read(&self, token: &str) -> Option<Claims> {
        Some(jsonwebtoken::decode(token, &self.checking, &Validation::default()).ok()?.claims)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHO: Who = Who::User(UserId(7));

    #[test]
    fn a_token_lasts_its_lifetime_and_no_longer() {
        let tokens = Tokens::new(&"secret".repeat(16)).unwrap();
        let aged = |age| tokens.issue_at(WHO, 0, OffsetDateTime::now_utc() - age).unwrap();
        assert_eq!(tokens.read(&aged(LIFETIME - Duration::HOUR)).unwrap().who, WHO);
        assert!(tokens.read(&aged(LIFETIME + Duration::HOUR)).is_none());
    }

    #[test]
    fn a_token_of_another_server_is_refused() {
        let token = Tokens::new(&"theirs".repeat(16)).unwrap().issue(WHO, 0).unwrap();
        assert!(Tokens::new(&"ours".repeat(16)).unwrap().read(&token).is_none());
    }
}
