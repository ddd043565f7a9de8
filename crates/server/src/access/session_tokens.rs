//! Signed tokens, for users and for guests who follow a challenge link.

use std::net::IpAddr;

use jsonwebtoken::{DecodingKey, EncodingKey, Header, Validation};
use kob_protocol::{SessionId, UserId};
use kob_store::SessionUse;
use serde::{Deserialize, Serialize};
use time::{Duration, OffsetDateTime};

use super::{Who, hs256};
use crate::common::{ServerResult, internal, random_bits};

pub const SESSION_LIFETIME: Duration = Duration::days(30);

#[derive(Serialize, Deserialize)]
pub struct Claims {
    pub who: Who,
    /// Raising a user's epoch in the database ends all of their sign-ins.
    pub epoch: i32,
    exp: i64,
    /// The first release's tokens have none, and are told apart by when they expire.
    sid: Option<SessionId>,
}

impl Claims {
    pub fn new(who: Who, epoch: i32) -> ServerResult<Self> {
        let exp = (OffsetDateTime::now_utc() + SESSION_LIFETIME).unix_timestamp();
        // JavaScript reads a number of 53 bits exactly.
        let sid = SessionId((random_bits()? >> 11) as i64);
        Ok(Self { who, epoch, exp, sid: Some(sid) })
    }

    pub fn used_by(&self, user: UserId, address: IpAddr, device: &str) -> SessionUse {
        SessionUse {
            user,
            id: self.sid.unwrap_or(SessionId(self.exp)),
            device: device.to_owned(),
            address: address.to_string(),
            expires_at: self.exp,
        }
    }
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

    pub fn sign(&self, claims: &Claims) -> ServerResult<String> {
        jsonwebtoken::encode(&Header::default(), claims, &self.signing).map_err(internal)
    }

    /// `None` if the token is malformed, forged or expired.
    pub fn read(&self, token: &str) -> Option<Claims> {
        // An ended session is forgotten once its token has expired, and must not work after that.
        let validation = Validation { leeway: 0, ..Validation::default() };
        Some(jsonwebtoken::decode(token, &self.checking, &validation).ok()?.claims)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHO: Who = Who::User(UserId(7));

    #[test]
    fn a_token_lasts_its_lifetime_and_no_longer() {
        let tokens = SessionTokens::new(&b"secret".repeat(16)).unwrap();
        let aged = |age: Duration| {
            let fresh = Claims::new(WHO, 0).unwrap();
            tokens.sign(&Claims { exp: fresh.exp - age.whole_seconds(), ..fresh }).unwrap()
        };
        assert!(tokens.read(&aged(SESSION_LIFETIME + 2 * Duration::SECOND)).is_none());
        assert_eq!(tokens.read(&aged(SESSION_LIFETIME - Duration::HOUR)).unwrap().who, WHO);
    }

    #[test]
    fn a_token_of_another_server_is_refused() {
        let token = SessionTokens::new(&b"theirs".repeat(16))
            .unwrap()
            .sign(&Claims::new(WHO, 0).unwrap())
            .unwrap();
        assert!(SessionTokens::new(&b"ours".repeat(16)).unwrap().read(&token).is_none());
    }
}
