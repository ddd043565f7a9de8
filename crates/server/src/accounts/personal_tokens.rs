//! Users' tokens for scripts, such as `kob push`.

use kob_protocol::{ErrorCode, NewToken, PersonalToken, TOKEN_NAME_LENGTH, TokenId, TokenScope};
use kob_store::Store;

use crate::{
    access::{Actor, personal_token, policy},
    common::{ServerResult, checked_name},
    live::Live,
};

pub struct PersonalTokens {
    pub(crate) store: Store,
    pub(crate) live: Live,
}

impl PersonalTokens {
    pub async fn create(
        &self,
        actor: &Actor,
        name: &str,
        scope: TokenScope,
    ) -> ServerResult<NewToken> {
        let user = policy::create_token(actor)?.id;
        let name = checked_name(name, TOKEN_NAME_LENGTH, ErrorCode::TokenNameLength)?;
        let generated = personal_token::generate()?;
        let about = self.store.add_token(user, name.to_owned(), scope, generated.hash).await?;
        Ok(NewToken { about, token: generated.token })
    }

    pub async fn list(&self, actor: &Actor) -> ServerResult<Vec<PersonalToken>> {
        let user = policy::fully_signed_in(actor)?.id;
        Ok(self.store.tokens(user).await?)
    }

    /// It closes all of the user's sockets. Those that did not use this token can reconnect.
    pub async fn revoke(&self, actor: &Actor, id: TokenId) -> ServerResult<()> {
        let user = policy::fully_signed_in(actor)?.id;
        self.store.revoke_token(user, id).await?;
        self.live.disconnect(user).await;
        Ok(())
    }
}
