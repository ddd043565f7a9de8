//! Tokens for scripts. Only a hash of each is stored.

use sha2::{Digest, Sha256};

use super::{Call, Reply, hex, random_hex, require};
use crate::protocol::{ErrorCode, NewToken, PersonalToken, TOKEN_NAME_LENGTH, TokenId};

const PREFIX: &str = "kob_";

/// `None` for a token of another kind.
pub fn hash(token: &str) -> Option<String> {
    token.strip_prefix(PREFIX).map(hash_of_secret)
}

fn hash_of_secret(secret: &str) -> String {
    hex(&Sha256::digest(secret))
}

impl Call {
    pub async fn create_token(&self, name: &str) -> Reply<NewToken> {
        let (user, name) = (self.signed_in_by_password()?.id, name.trim().to_owned());
        require(TOKEN_NAME_LENGTH.contains(&name.chars().count()), ErrorCode::TokenNameLength)?;
        require(!name.contains(char::is_control), ErrorCode::ControlCharacters)?;
        let secret = random_hex::<20>()?;
        let about = self.site.store.add_token(user, name, hash_of_secret(&secret)).await?;
        Ok(NewToken { about, token: format!("{PREFIX}{secret}") })
    }

    pub async fn tokens(&self) -> Reply<Vec<PersonalToken>> {
        self.site.store.tokens(self.signed_in()?.id).await
    }

    pub async fn revoke_token(&self, id: TokenId) -> Reply<()> {
        let user = self.signed_in()?.id;
        self.site.store.revoke_token(user, id).await?;
        self.site.arena.disconnect(user).await;
        Ok(())
    }
}
