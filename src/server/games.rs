use super::{Call, Reply, store::PageNumber, usernames};
use crate::{
    protocol::{
        ErrorCode, Failure, GameFilter, GameId, GameSummary, Listing, LiveGame, Player, StoredGame,
        UserId,
    },
    rules::PerSeat,
};

impl Call {
    pub async fn game(&self, id: GameId) -> Reply<StoredGame> {
        self.may_read()?;
        let mut game = self.site.store.game(id).await?.ok_or(ErrorCode::NotFound)?;
        // Until then its seed is a secret.
        game.record.reason.ok_or(ErrorCode::StillPlaying)?;
        let viewer = self.user.as_ref().map(|user| user.id);
        game.failures = failures_for(viewer, game.players.as_ref(), &game.failures);
        Ok(game)
    }

    pub async fn games(
        &self,
        mut filter: GameFilter,
        username: Option<&str>,
        page: Option<u64>,
    ) -> Reply<Listing<GameSummary>> {
        self.may_read()?;
        let page = PageNumber::new(page)?;
        if let Some(name) = username {
            match self.site.store.account_named(&usernames::key(name)).await? {
                Some(account) => filter.player = Some(account.user.id),
                None => return Ok(page.of(Vec::new(), 0)),
            }
        }
        self.site.store.games(&filter, page).await
    }

    pub async fn live_games(&self, page: Option<u64>) -> Reply<Listing<LiveGame>> {
        self.may_read()?;
        Ok(PageNumber::new(page)?.cut_from(self.site.arena.live_games().await?))
    }
}

/// A failure can quote a bot's code, so only the bot's owner sees it.
pub fn failures_for(
    viewer: Option<UserId>,
    players: PerSeat<&Player>,
    failures: &PerSeat<Option<Failure>>,
) -> PerSeat<Option<Failure>> {
    let owns = |seat| viewer.is_some() && players[seat].user == viewer;
    PerSeat::from_fn(|seat| failures[seat].clone().filter(|_| owns(seat)))
}
