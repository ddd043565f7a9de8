//! What a table can be asked.

use std::{
    sync::{Arc, Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use kob_protocol::GameId;
use kob_rules::Direction;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::{Client, seating::Venue};

pub enum Command {
    From(Client, Deed),
    /// Ends it with no result.
    Abort,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Deed {
    Join,
    Leave,
    Move {
        turn: u32,
        direction: Direction,
    },
    Resign,
    /// Calls the game off, if it has not started.
    Cancel,
    /// A socket on another node has answered a ping.
    Pong,
}

pub type Commands = mpsc::UnboundedReceiver<Command>;

/// Leads to a table, or to its stand-in. The channel is unbounded, but each socket's rate is not.
#[derive(Clone)]
pub struct TableHandle {
    pub venue: Venue,
    /// Set as soon as this node knows it.
    pub game: Arc<OnceLock<GameId>>,
    player_cut_at: Arc<Mutex<Option<Instant>>>,
    commands: mpsc::UnboundedSender<Command>,
}

impl TableHandle {
    pub fn new(venue: Venue) -> (Self, Commands) {
        let (commands, inbox) = mpsc::unbounded_channel();
        (Self { venue, game: Arc::default(), player_cut_at: Arc::default(), commands }, inbox)
    }

    pub fn send(&self, client: &Client, deed: Deed) {
        _ = self.commands.send(Command::From(client.clone(), deed));
    }

    pub fn abort(&self) {
        _ = self.commands.send(Command::Abort);
    }

    /// The line to a player's node has broken, which is no fault of theirs.
    pub fn note_cut(&self) {
        *self.player_cut_at.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    pub fn was_cut_within(&self, time: Duration) -> bool {
        let cut_at = *self.player_cut_at.lock().unwrap_or_else(PoisonError::into_inner);
        cut_at.is_some_and(|moment| moment.elapsed() < time)
    }

    /// Finishes when the table has said all that it will.
    pub async fn closed(&self) {
        self.commands.closed().await;
    }
}
