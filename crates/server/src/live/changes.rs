//! The one way in which the lobby changes: a command is applied in the database, and its effects are
//! carried out.
//!
//! This node holds a lock from each read or write until its sockets have been told, so an old state
//! can never follow a new one.

use kob_protocol::{ErrorCode, FromServer};
use kob_rules::Seat;
use tokio::{sync::MutexGuard, time::timeout};

use super::{
    Live,
    coordinator::Notice,
    game::GameTask,
    lobby::{Command, Effect, GameKey, Lobby, NewGame, PlayerState, Timestamp},
    lobby_store::Selection,
};
use crate::{
    access::Who,
    common::{ServerResult, internal, random_bits},
};

impl Live {
    pub(crate) async fn change(&self, command: Command) -> ServerResult<()> {
        self.change_with_effects(command).await.map(drop)
    }

    pub(super) async fn change_with_effects(&self, command: Command) -> ServerResult<Vec<Effect>> {
        // A socket that closes must not stop this between the commit and the effects.
        tokio::spawn(self.clone().apply(command)).await.map_err(internal)?
    }

    /// Shows these people's sockets what the lobby says now.
    pub(crate) async fn refresh(&self, people: Vec<Who>) -> ServerResult<()> {
        let _lock = self.lock_lobby().await?;
        let lobby = self.lobby().read(Selection::people(people.iter().copied())).await?;
        let mut connections = self.connections();
        for who in people {
            connections.show(self, who, lobby.view(who));
        }
        Ok(())
    }

    /// For a game that this node would host.
    pub(super) fn new_game(&self) -> ServerResult<NewGame> {
        self.require_not_stopping()?;
        let bits = random_bits()?;
        let first_seat = if bits & 1 == 0 { Seat::A } else { Seat::B };
        Ok(NewGame { key: GameKey((bits >> 1) as i64), host: self.node(), first_seat })
    }

    pub(super) async fn lock_lobby(&self) -> ServerResult<MutexGuard<'_, ()>> {
        let lock = timeout(self.timings().lobby_timeout, self.0.lobby_lock.lock()).await;
        Ok(lock.map_err(|_| ErrorCode::DatabaseUnavailable)?)
    }

    async fn apply(self, command: Command) -> ServerResult<Vec<Effect>> {
        let lock = self.lock_lobby().await?;
        let (effects, lobby) = self.lobby().apply(command, Timestamp::now()).await??;
        let notices = self.carry_out(&effects, &lobby);
        drop(lock);
        for (who, notice) in notices {
            self.coordinator().notify(who, notice).await;
        }
        Ok(effects)
    }

    /// Gives what the other nodes must be told.
    fn carry_out(&self, effects: &[Effect], lobby: &Lobby) -> Vec<(Who, Notice)> {
        let mut connections = self.connections();
        let mut notices = Vec::new();
        let mut refusals = Vec::new();
        // Only now may sockets learn a game's id. Until the lobby has it, it can still be called off.
        for (&key, game) in &lobby.games {
            if let Some(id) = game.id() {
                connections.mark_started(key, id);
            }
        }
        for &effect in effects {
            match effect {
                Effect::Host(key) => {
                    if let Some(game) = lobby.games.get(&key) {
                        connections.add_game(GameTask::spawn(self.clone(), key, game.clone()));
                        if let Some(id) = game.id() {
                            connections.mark_started(key, id);
                        }
                    }
                }
                Effect::Stop(key) => connections.stop_game(key),
                Effect::Show(who) => {
                    if matches!(lobby.state(who), Some(PlayerState::Queued(_))) {
                        self.coordinator().wake_matchmaker();
                    }
                    connections.show(self, who, lobby.view(who));
                    notices.push((who, Notice::StateChanged));
                }
                Effect::Refuse(who, cause) => refusals.push((who, FromServer::Error(cause.into()))),
            }
        }
        for (who, message) in refusals {
            connections.tell(who, &message);
            notices.push((who, Notice::Tell(message)));
        }
        notices
    }
}
