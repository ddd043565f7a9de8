//! Telling a game's result to someone who missed it.

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId, GameState};
use kob_rules::Reason;

use crate::{
    access::policy,
    common::{ServerResult, require},
    live::{Client, Live, lobby_store::Selection},
};

impl Live {
    /// Sends a stored game and its end. `may_read` says whether the client may read the site's games.
    /// Someone who has just played this one, such as a guest, gets it anyway.
    pub(crate) async fn send_finished_game(
        &self,
        client: &Client,
        game: GameId,
        may_read: ServerResult<()>,
    ) -> ServerResult<()> {
        let stored = self.store().game(game).await?;
        if stored.as_ref().is_some_and(|stored| stored.record.reason == Some(Reason::Aborted)) {
            client.send(&FromServer::End(Box::new(GameEnd::aborted(game))));
            return Ok(());
        }
        let who = client.who();
        let lobby = self.lobby().read(Selection::people([who]).and_recent_game(game)).await?;
        let own_result = lobby.last_result(who).filter(|result| result.game == game);
        let recent = lobby.recent_games.get(&game).and_then(|recent| recent.setup.seat_of(who));
        let recent_seat = own_result.map(|result| result.seat).or(recent);
        if recent_seat.is_none() {
            may_read?;
        }
        let stored = stored.ok_or(ErrorCode::NotFound)?;
        // The record holds the seed, which is a secret until the game is over.
        require(stored.record.reason.is_some(), ErrorCode::StillPlaying)?;
        let user = client.user();
        let seat = recent_seat
            .or(stored.players.seat_where(|player| user.is_some() && player.user == user));
        let failures = policy::visible_failures(user, stored.players.as_ref(), &stored.failures);
        let end = GameEnd::of(game, &stored.record, stored.ratings, failures);
        let state =
            GameState::new(game, seat, stored.record, stored.players, stored.ratings.is_some());
        client.send(&FromServer::Game(Box::new(state)));
        client.send(&FromServer::End(Box::new(end)));
        Ok(())
    }
}
