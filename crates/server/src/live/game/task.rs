//! A game's life, from the moment that it is agreed until its result is stored.

use std::pin::pin;

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId, LiveGame, WaitingOn};
use kob_rules::{Match, Outcome, Reason, Seat};
use tokio::time::sleep;

use super::{
    CommandReceiver, GameCommand, GameHandle, SocketAction, audience::Audience, referee::Referee,
};
use crate::{
    common::{Permit, ServerError, ServerResult, random_seed},
    live::{
        Live,
        lobby::{GameLocation, GameSetup},
    },
};

pub struct GameTask {
    pub(super) live: Live,
    pub(super) setup: GameSetup,
    pub(super) commands: CommandReceiver,
    pub(super) audience: Audience,
    location: GameLocation,
}

/// The game is not to start after all.
struct Cancelled;

impl GameTask {
    pub fn spawn(live: Live, location: GameLocation, setup: GameSetup) -> GameHandle {
        let (handle, commands) = GameHandle::new(location);
        let task = Self { live, setup, commands, audience: Audience::default(), location };
        tokio::spawn(task.run());
        handle
    }

    async fn run(mut self) {
        let Ok(permit) = self.wait_until_ready().await else { return self.cancel(None).await };
        let (id, game) = match self.start().await {
            Ok(started) => started,
            Err(error) => return self.cancel(Some(error)).await,
        };
        let mut referee = Referee::new(&mut self, id, game);
        let outcome = referee.play().await;
        drop(permit);

        let task = referee.task();
        // The move may have been made in time, and lost between the nodes.
        let is_unfair = outcome.reason == Reason::Timeout && task.may_have_lost_moves();
        let mut record = referee.public_record();
        record.finish(if is_unfair { Outcome::ABORTED } else { outcome });

        // The record is stored, and the players are free, before anyone hears of the end.
        let end = task.live.store_result(id, record, referee.failures()).await;
        tracing::debug!(game = id.0, reason = ?end.reason, "a game ended");
        task.close(Some(&end)).await;
        referee.announce(&end);
    }

    /// Waits for the players' sockets on other nodes. A game with a bot also waits for a permit to
    /// use the runner.
    async fn wait_until_ready(&mut self) -> Result<Option<Permit>, Cancelled> {
        let live = self.live.clone();
        let has_a_bot = self.setup.participants.a.is_bot() || self.setup.participants.b.is_bot();
        let mut next_permit = pin!(live.0.bot_games.acquire());
        let mut permit = None;

        let join_wait = live.coordinator().join_wait();
        let mut join_timer = pin!(sleep(join_wait.unwrap_or_default()));
        let mut awaits_people = join_wait.is_some();
        loop {
            let awaits_runner = has_a_bot && permit.is_none();
            if !awaits_runner && (!awaits_people || self.everyone_has_joined()) {
                return Ok(permit);
            }
            tokio::select! {
                biased;
                acquired = &mut next_permit, if awaits_runner => permit = Some(acquired),
                command = self.commands.recv() => {
                    self.handle_before_start(command.ok_or(Cancelled)?, awaits_runner)?;
                }
                () = &mut join_timer, if awaits_people => awaits_people = false,
            }
        }
    }

    fn everyone_has_joined(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            self.setup.participants[seat].who.is_none() || self.audience.has_socket(seat)
        })
    }

    fn handle_before_start(
        &mut self,
        command: GameCommand,
        awaits_runner: bool,
    ) -> Result<(), Cancelled> {
        let GameCommand::From(client, action) = command else { return Err(Cancelled) };
        let seat = self.setup.seat_of(client.who());
        match action {
            SocketAction::Join => {
                self.audience.add(&client, seat);
                if awaits_runner {
                    client.send(&FromServer::Waiting { on: WaitingOn::Runner });
                }
            }
            SocketAction::Leave => {
                self.audience.remove(&client);
                let nobody_can_steer = seat.is_some_and(|seat| {
                    !self.setup.participants[seat].is_bot() && !self.audience.has_socket(seat)
                });
                // An unread command may be the `Join` of their next socket.
                if nobody_can_steer && self.commands.is_empty() {
                    return Err(Cancelled);
                }
            }
            SocketAction::Cancel => return Err(Cancelled),
            SocketAction::Move { .. } | SocketAction::Resign => {
                client.send_error(ErrorCode::GameNotLive);
            }
            SocketAction::Pong => {}
        }
        Ok(())
    }

    /// Draws the map, gives the game its row in the store, and lists it in the lobby.
    async fn start(&self) -> ServerResult<(GameId, Match)> {
        let GameSetup { walls, rated, .. } = self.setup;
        let players = self.setup.players();
        let budget = self.live.config().budget;
        let seed = random_seed()?;
        let game = Match::new(seed, walls, budget);
        let id =
            self.live.store().start_game(&game.record().map, seed, budget, rated, players).await?;
        self.live.connections().mark_started(self.location.task, id);

        let mut transaction = self.live.begin().await?;
        let listed = LiveGame { id, players: players.map(Clone::clone), rated };
        transaction.list_game(self.location, listed).await?;
        transaction.commit().await?;
        Ok((id, game))
    }

    /// Whether a message from a player on another node may have been lost during the last turn.
    fn may_have_lost_moves(&self) -> bool {
        let period = self.live.timings().longest_turn();
        let connections = self.live.connections();
        let handle = connections.handle(self.location.task);
        handle.is_some_and(|handle| handle.relay_broke_within(period))
            || self.live.coordinator().had_outage_within(period)
    }

    async fn cancel(mut self, cause: Option<ServerError>) {
        self.close(None).await;
        // Those whose `Join` is still unread must be told too.
        while let Ok(command) = self.commands.try_recv() {
            _ = self.handle_before_start(command, false);
        }
        self.audience.tell(&FromServer::Idle);
        if let Some(error) = cause {
            self.audience.tell(&FromServer::Error(error.into()));
        }
    }

    /// Frees the players, and removes the handle so that no new socket finds the game.
    async fn close(&self, end: Option<&GameEnd>) {
        // Only a cluster's lobby can fail. Its reaper frees them when the database is back.
        _ = self.free_players(end).await;
        self.live.connections().remove_game(self.location.task);
    }

    async fn free_players(&self, end: Option<&GameEnd>) -> ServerResult<()> {
        let mut transaction = self.live.begin().await?;
        transaction.unseat(self.location.task, None).await?;
        if let Some(end) = end {
            transaction.allow_rematch(self.setup.clone(), end).await?;
        }
        transaction.commit().await
    }
}
