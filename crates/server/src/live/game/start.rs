//! The two ways to a game that is ready for its next turn: a new one, and one from a former host.

use kob_protocol::{ErrorCode, GameId, LiveGame};
use kob_rules::{Match, PerSeat, Seat};
use kob_sandbox::Code;

use super::{
    GameTask,
    journal::{Checkpoint, Claim, Saved},
    readiness::Readiness,
    task::Halt,
};
use crate::{
    common::{ServerResult, random_seed, require},
    live::{
        admission::Ticket,
        lobby::{Command, SeatedGame},
        participants::Participant,
    },
};

/// All that the referee needs.
pub struct Play {
    pub listed: LiveGame,
    /// `None` for a seat that is steered by hand.
    pub code: PerSeat<Option<Code>>,
    pub checkpoint: Checkpoint,
    pub ticket: Ticket,
    pub is_resumed: bool,
}

impl GameTask {
    /// Draws the map, gives the game its row in the store, and lists it in the lobby.
    pub(super) async fn start(&mut self, seated: &SeatedGame) -> Result<Play, Halt> {
        let ticket = Readiness::new(self, seated).wait().await?;
        let participants =
            PerSeat::new(self.participant(Seat::A).await?, self.participant(Seat::B).await?);
        let players = participants.as_ref().map(|participant| participant.player.clone());
        let code = participants.map(|participant| participant.code);

        let (rated, budget) = (seated.setup.rated, self.live.config().budget);
        let seed = random_seed().map_err(|error| self.call_off(error))?;
        let game = Match::new(seed, seated.setup.walls, budget);
        // Of two users, blue pays for the game. Seats are drawn at random, so that evens out.
        let payer = Seat::BOTH.into_iter().find_map(|seat| seated.setup.sides[seat].who()?.user());
        let store = self.live.store();
        let row = store
            .start_game(&game.record().map, seed, budget, rated, players.as_ref(), payer)
            .await;
        let id = row.map_err(|error| self.call_off(error))?;

        let listed = LiveGame { id, players, rated };
        let checkpoint = Checkpoint { game, failures: PerSeat::default() };
        match self.list(&listed, &checkpoint).await {
            Ok(()) => Ok(Play { listed, code, checkpoint, ticket, is_resumed: false }),
            Err(error) => {
                tracing::info!(game = id.0, code = ?error.code(), "a game could not be listed, so it is aborted");
                // If this fails too, the reaper finds the row.
                _ = store.abort_games(&[id]).await;
                Err(self.call_off(error))
            }
        }
    }

    /// Whoever cannot play after all is the one who leaves.
    async fn participant(&self, seat: Seat) -> Result<Participant, Halt> {
        let who = self.setup().sides[seat].who();
        self.live.participant(self.setup(), seat).await.map_err(|error| match who {
            Some(who) => Halt::CalledOff { leavers: vec![who], cause: error.code() },
            None => self.call_off(error),
        })
    }

    async fn list(&self, listed: &LiveGame, checkpoint: &Checkpoint) -> ServerResult<()> {
        let (journal, hosting) = (self.live.journal(), self.hosting);
        journal.claim(hosting).await?;
        require(journal.save(hosting, checkpoint).await? == Saved::Yes, ErrorCode::GameNotLive)?;
        self.live.change(Command::Started { hosting, game: listed.clone() }).await
    }

    /// Goes on from the last turn that was saved.
    pub(super) async fn resume(&mut self, listed: &LiveGame) -> Result<Play, Halt> {
        let over = Halt::Over { game: listed.id };
        let claim = self.live.journal().claim(self.hosting).await.map_err(|_| Halt::Stopped)?;
        let Claim::Granted(checkpoint) = claim else { return Err(Halt::Superseded) };
        let Some(checkpoint) = checkpoint else {
            tracing::warn!(game = listed.id.0, "a game has no saved turn to go on from");
            return Err(over);
        };
        if self.is_stored(listed.id).await.map_err(|_| Halt::Stopped)? {
            return Err(over);
        }
        let mut code = PerSeat::default();
        for seat in Seat::BOTH {
            let needs_code = !self.setup().sides[seat].is_by_hand();
            if needs_code && checkpoint.game.outcome().is_none() {
                let found = self.live.code_of(&listed.players[seat]).await;
                let Some(found) = found.map_err(|_| Halt::Stopped)? else { return Err(over) };
                code[seat] = Some(found);
            }
        }
        // Someone may still be on the former host, if that is cut off and not dead.
        if self.live.coordinator().is_a_cluster() {
            self.handle.mark_relay_broken();
        }
        // The players' time to come back begins when they can.
        self.live.0.is_serving.wait().await;
        tracing::info!(game = listed.id.0, turn = checkpoint.game.turn(), "a game goes on");
        let ticket = self.live.admission().admit_at_once(self.setup().bots());
        Ok(Play { listed: listed.clone(), code, checkpoint: *checkpoint, ticket, is_resumed: true })
    }

    async fn is_stored(&self, game: GameId) -> ServerResult<bool> {
        let stored = self.live.store().game(game).await?;
        Ok(stored.is_none_or(|stored| stored.record.reason.is_some()))
    }
}
