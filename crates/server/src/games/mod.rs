//! Finished games.

use kob_protocol::{ErrorCode, GameFilter, GameId, GameSummary, Listing, StoredGame};
use kob_store::Store;

use crate::{
    access::{Actor, Visibility, policy},
    common::{ServerResult, page_number, require, usernames},
};

pub struct Games {
    pub(crate) store: Store,
    pub(crate) visibility: Visibility,
}

impl Games {
    pub async fn get(&self, actor: &Actor, id: GameId) -> ServerResult<StoredGame> {
        policy::read_site(actor, self.visibility)?;
        let mut game = self.store.game(id).await?.ok_or(ErrorCode::NotFound)?;
        // The record holds the seed, which is a secret until the game is over.
        require(game.record.reason.is_some(), ErrorCode::StillPlaying)?;
        game.failures =
            policy::visible_failures(actor.user_id(), game.players.as_ref(), &game.failures);
        Ok(game)
    }

    /// `username` is another way to give the filter's player. If nobody has it, it is taken for a
    /// nickname, which is what lists show.
    pub async fn list(
        &self,
        actor: &Actor,
        mut filter: GameFilter,
        username: Option<&str>,
        page: Option<u64>,
    ) -> ServerResult<Listing<GameSummary>> {
        policy::read_site(actor, self.visibility)?;
        let page = page_number(page)?;
        if let Some(name) = username {
            match self.store.account_named(&usernames::key(name)).await? {
                Some(account) => filter.players = vec![account.user.id],
                None => filter.players = self.store.users_nicknamed(name.trim()).await?,
            }
            if filter.players.is_empty() {
                return Ok(page.with_items(Vec::new(), 0));
            }
        }
        Ok(self.store.games(&filter, page).await?)
    }
}
