//! How the rest of the server talks to a game's task.

use std::{
    sync::{Arc, Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use kob_protocol::GameId;
use kob_rules::Direction;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::live::{Client, lobby::GameLocation};

pub enum GameCommand {
    From(Client, SocketAction),
    /// Ends the game with no result.
    Abort,
}

/// What a player's or a watcher's socket does in a game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum SocketAction {
    Join,
    Leave,
    Move {
        turn: u32,
        direction: Direction,
    },
    Resign,
    /// Cancels the game, if it has not started.
    Cancel,
    /// A socket on another node has answered a ping.
    Pong,
}

pub type CommandReceiver = mpsc::UnboundedReceiver<GameCommand>;

/// Sends commands to a game's task, or to the relay that leads to it on another node. The channel
/// can be unbounded because each socket's rate is limited.
#[derive(Clone)]
pub struct GameHandle {
    pub location: GameLocation,
    game: Arc<OnceLock<GameId>>,
    relay_broke_at: Arc<Mutex<Option<Instant>>>,
    commands: mpsc::UnboundedSender<GameCommand>,
}

impl GameHandle {
    pub fn new(location: GameLocation) -> (Self, CommandReceiver) {
        let (commands, receiver) = mpsc::unbounded_channel();
        let handle =
            Self { location, game: Arc::default(), relay_broke_at: Arc::default(), commands };
        (handle, receiver)
    }

    /// `None` until this node knows that the game has started.
    pub fn game(&self) -> Option<GameId> {
        self.game.get().copied()
    }

    pub fn has_started(&self) -> bool {
        self.game().is_some()
    }

    pub fn set_game(&self, game: GameId) {
        self.game.get_or_init(|| game);
    }

    pub fn send(&self, client: &Client, action: SocketAction) {
        _ = self.commands.send(GameCommand::From(client.clone(), action));
    }

    pub fn abort(&self) {
        _ = self.commands.send(GameCommand::Abort);
    }

    /// The relay to a player's node has broken, which is no fault of theirs.
    pub fn mark_relay_broken(&self) {
        *self.relay_broke_at.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    pub fn relay_broke_within(&self, period: Duration) -> bool {
        let broke_at = *self.relay_broke_at.lock().unwrap_or_else(PoisonError::into_inner);
        broke_at.is_some_and(|moment| moment.elapsed() < period)
    }

    /// Finishes when the task has ended, and so has sent its last message.
    pub async fn closed(&self) {
        self.commands.closed().await;
    }
}
