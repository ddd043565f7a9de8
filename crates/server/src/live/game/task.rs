//! A game's life on one node, from the moment that the node becomes its host.

use kob_protocol::{ErrorCode, GameId};

use super::{
    CommandReceiver, GameCommand, GameHandle, SocketAction,
    audience::Audience,
    referee::{Ending, Referee},
    start::Play,
};
use crate::{
    access::Who,
    common::ServerError,
    live::{
        Client, Live,
        lobby::{Command, GameKey, GameSetup, Hosting, SeatedGame},
    },
};

pub struct GameTask {
    pub(super) live: Live,
    pub(super) hosting: Hosting,
    pub(super) handle: GameHandle,
    pub(super) commands: CommandReceiver,
    pub(super) audience: Audience,
}

/// Why a task does not come to play its game.
pub(super) enum Halt {
    /// See [`GameCommand::Stop`]. It is also the way out when the database fails under a game
    /// that has started, since the reaper then finds the game without a task, and tries again.
    Stopped,
    Superseded,
    CalledOff {
        leavers: Vec<Who>,
        cause: ErrorCode,
    },
    /// A former host got as far as storing the result, or the game cannot go on.
    Over {
        game: GameId,
    },
}

impl GameTask {
    pub fn spawn(live: Live, key: GameKey, game: SeatedGame) -> GameHandle {
        let hosting = Hosting { key, epoch: game.epoch };
        let (handle, commands) = GameHandle::new(key, game.setup.clone(), Some(hosting));
        let audience = Audience::default();
        let task = Self { live, hosting, handle: handle.clone(), commands, audience };
        tokio::spawn(task.run(game));
        handle
    }

    pub(super) fn setup(&self) -> &GameSetup {
        self.handle.setup()
    }

    /// Calls the game off for everyone in it.
    pub(super) fn call_off(&self, error: impl Into<ServerError>) -> Halt {
        Halt::CalledOff { leavers: self.setup().people().collect(), cause: error.into().code() }
    }

    /// What a command does while no turn is being played. It is given back for the caller to do more.
    pub(super) fn handle_outside_play(
        &mut self,
        command: GameCommand,
    ) -> Result<(Client, SocketAction), Halt> {
        let GameCommand::From(client, action) = command else { return Err(Halt::Stopped) };
        match action {
            SocketAction::Join => self.audience.add(&client, self.setup().seat_of(client.who())),
            SocketAction::Leave => self.audience.remove(&client),
            SocketAction::Move { .. } | SocketAction::Resign => {
                client.send_error(ErrorCode::GameNotLive);
            }
            SocketAction::Heard => {}
        }
        Ok((client, action))
    }

    async fn run(mut self, game: SeatedGame) {
        // Boxed, or every game would hold room for these until its end.
        let play = match game.live_game() {
            None => Box::pin(self.start(&game)).await,
            Some(listed) => Box::pin(self.resume(listed)).await,
        };
        drop(game);
        match play {
            Ok(play) => self.play(play).await,
            Err(halt) => Box::pin(self.halt(halt)).await,
        }
    }

    async fn play(&mut self, play: Play) {
        let mut referee = Referee::new(self, play);
        referee.tell_remote_bots().await;
        let ending = referee.play().await;
        let task = referee.task();
        let (live, hosting) = (&task.live, task.hosting);
        let (id, checkpoint) = (referee.id(), referee.checkpoint());
        // The record is stored, and the players are free, before anyone hears of the end.
        let end = match ending {
            Ending::Decided => Box::pin(live.store_result(hosting, id, checkpoint)).await,
            Ending::Unsaved => live.abort_later(hosting, id, checkpoint),
            Ending::Stopped => return task.withdraw(),
            Ending::Superseded => return task.hand_over(),
        };
        tracing::debug!(game = id.0, reason = ?end.reason, "a game ended");
        task.handle.mark_ended();
        task.withdraw();
        referee.announce(&end);
        referee.tell_remote_bots().await;
    }

    async fn halt(&mut self, halt: Halt) {
        let hosting = self.hosting;
        match halt {
            Halt::Stopped => {}
            Halt::Superseded => return self.hand_over(),
            Halt::CalledOff { leavers, cause } => {
                self.live.tell_lobby(hosting, Command::CallOff { hosting, leavers, cause }).await;
            }
            Halt::Over { game } => {
                if self.live.close_unplayable_game(hosting, game).await.is_ok() {
                    self.handle.mark_ended();
                    self.withdraw();
                    return self.tell_stored_end(game).await;
                }
            }
        }
        self.withdraw();
    }

    async fn tell_stored_end(&mut self, game: GameId) {
        while let Ok(command) = self.commands.try_recv() {
            _ = self.handle_outside_play(command);
        }
        for (client, _) in self.audience.members() {
            // They were let in when they joined. If this fails, they can ask with `watch`.
            _ = self.live.send_finished_game(client, game, Ok(())).await;
        }
    }

    /// Removes the handle, so that no new socket finds this task.
    fn withdraw(&self) {
        self.live.connections().remove_game(&self.handle);
    }

    /// Passes this node's sockets on to the game's new host.
    fn hand_over(&self) {
        tracing::warn!(game = ?self.handle.game(), "another node has taken over a game");
        self.live.connections().follow_to_new_host(&self.live, &self.handle);
    }
}
