//! How the rest of the server talks to a game's task.

use std::{
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    time::{Duration, Instant},
};

use kob_protocol::GameId;
use kob_rules::Direction;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::{
    access::Who,
    live::{
        Client,
        lobby::{GameKey, GameSetup, Hosting},
    },
};

pub enum GameCommand {
    From(Client, SocketAction),
    /// The task is to end, and to change nothing: the game was called off, or will have a new host.
    Stop,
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
    /// The socket has answered a ping, or has said whether its person is looking.
    Heard,
}

pub type CommandReceiver = mpsc::UnboundedReceiver<GameCommand>;

/// Sends commands to a game's task, or to the relay that leads to it on another node. The channel
/// can be unbounded because each socket's rate is limited.
#[derive(Clone)]
pub struct GameHandle {
    pub key: GameKey,
    /// `None` if the game is on another node.
    pub hosting: Option<Hosting>,
    /// Of the host that this leads to. A relay learns it when it reads the lobby.
    epoch: Arc<AtomicU32>,
    setup: Arc<GameSetup>,
    game: Arc<OnceLock<GameId>>,
    has_ended: Arc<AtomicBool>,
    relay_broke_at: Arc<Mutex<Option<Instant>>>,
    commands: mpsc::UnboundedSender<GameCommand>,
}

impl PartialEq for GameHandle {
    fn eq(&self, other: &Self) -> bool {
        self.commands.same_channel(&other.commands)
    }
}

impl GameHandle {
    pub fn new(
        key: GameKey,
        setup: GameSetup,
        hosting: Option<Hosting>,
    ) -> (Self, CommandReceiver) {
        let (commands, receiver) = mpsc::unbounded_channel();
        let handle = Self {
            key,
            hosting,
            epoch: Arc::new(AtomicU32::new(hosting.map_or(u32::MAX, |hosting| hosting.epoch))),
            setup: Arc::new(setup),
            game: Arc::default(),
            has_ended: Arc::default(),
            relay_broke_at: Arc::default(),
            commands,
        };
        (handle, receiver)
    }

    pub fn setup(&self) -> &GameSetup {
        &self.setup
    }

    pub fn set_epoch(&self, epoch: u32) {
        self.epoch.store(epoch, Ordering::Relaxed);
    }

    pub fn leads_to_a_host_before(&self, epoch: u32) -> bool {
        self.epoch.load(Ordering::Relaxed) < epoch
    }

    pub fn has_player(&self, who: Who) -> bool {
        self.setup.seat_of(who).is_some()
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

    /// The task will tell its sockets of the result. One that stops without this has told them nothing.
    pub fn mark_ended(&self) {
        self.has_ended.store(true, Ordering::Release);
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Acquire)
    }

    pub fn send(&self, client: &Client, action: SocketAction) {
        _ = self.commands.send(GameCommand::From(client.clone(), action));
    }

    pub fn stop(&self) {
        _ = self.commands.send(GameCommand::Stop);
    }

    /// The relay to a player's node has broken, which is no fault of theirs.
    pub fn mark_relay_broken(&self) {
        *self.relay_broke_at.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    pub fn relay_broke_within(&self, period: Duration) -> bool {
        let broke_at = *self.relay_broke_at.lock().unwrap_or_else(PoisonError::into_inner);
        broke_at.is_some_and(|moment| moment.elapsed() < period)
    }

    pub fn is_closed(&self) -> bool {
        self.commands.is_closed()
    }

    /// Finishes when the task has ended, and so has sent its last message.
    pub async fn closed(&self) {
        self.commands.closed().await;
    }
}
