//! The messages on `/ws`. docs/socket.md describes them for people who write clients.

use kob_rules::{Direction, Loser, Outcome, PerSeat, Reason, Record, Seat, WallCount};
use serde::{Deserialize, Serialize};

use crate::{
    ApiError, BotId, ChallengeId, Failure, GameId, LobbyState, Opponent, PlaceInLine, Player,
    RatingChange, WaitingOn,
};

/// How long a person has for a turn.
pub const TURN_CLOCK_MS: u32 = 5000;
/// The shortest that a live turn lasts, and how long a snake takes to glide one cell.
pub const TURN_PACE_MS: u32 = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromClient {
    Queue {
        #[serde(default)]
        bot: Option<BotId>,
    },
    LeaveQueue,
    Play {
        opponent: Opponent,
        /// A bot of the sender's that plays in their place.
        #[serde(default)]
        bot: Option<BotId>,
        #[serde(default)]
        walls: WallCount,
    },
    Move {
        game: GameId,
        turn: u32,
        direction: Direction,
    },
    Resign {
        game: GameId,
    },
    Watch {
        game: GameId,
    },
    Unwatch,
    Challenge {
        #[serde(default)]
        bot: Option<BotId>,
        #[serde(default)]
        walls: WallCount,
    },
    CancelChallenge,
    ViewChallenge {
        challenge: ChallengeId,
    },
    Accept {
        challenge: ChallengeId,
        #[serde(default)]
        bot: Option<BotId>,
    },
    Rematch {
        game: GameId,
    },
    /// Moves on from the result of this game.
    Dismiss {
        game: GameId,
    },
    /// Whether the person would see their game on this client. One that never says counts as visible.
    Visibility {
        visible: bool,
    },
    /// A page cannot see the socket's own pings, so it sends this to learn that the line is alive.
    Ping,
}

impl FromClient {
    pub fn asks_for_a_game(&self) -> bool {
        use FromClient::*;
        matches!(
            self,
            Queue { .. } | Play { .. } | Challenge { .. } | Accept { .. } | Rematch { .. }
        )
    }
}

/// Every page reads these, and the code that reads a [`Failure`] is large. So a page takes `F` as plain
/// JSON, and reads that only where it shows one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromServer<F = Failure> {
    State(LobbyState),
    Queued {
        waited_ms: u64,
        /// How far from the user's rating an opponent's may be by now.
        range: u32,
    },
    /// The user is no longer in the queue, in line for the runner, or the sender of a challenge.
    Idle,
    /// The game is agreed, and starts as soon as it can.
    Waiting {
        on: WaitingOn,
        /// For a wait on the runner.
        #[serde(default)]
        line: Option<PlaceInLine>,
    },
    Challenge(ChallengeView),
    Game(Box<GameState>),
    Turn {
        game: GameId,
        turn: u32,
        a: Direction,
        b: Direction,
        deadline_ms: u64,
    },
    /// A player has lost their connection, or is back.
    Presence {
        game: GameId,
        away: Away,
        deadline_ms: u64,
    },
    End(Box<GameEnd<F>>),
    Rematch {
        game: GameId,
        seat: Seat,
    },
    Error(ApiError),
    Pong,
    #[serde(other)]
    Unknown,
}

/// For each player who is disconnected, the milliseconds of grace that they have left.
pub type Away = PerSeat<Option<u64>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameState {
    pub game: GameId,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub record: Record,
    pub turn: u32,
    pub deadline_ms: u64,
    /// What is left of the countdown before the first turn. `deadline_ms` includes it.
    pub starts_in_ms: u64,
    /// The receiver's own move for the awaited turn, if they have made it.
    pub moved: Option<Direction>,
    pub players: PerSeat<Player>,
    pub rated: bool,
    pub away: Away,
}

impl GameState {
    /// A game with no clock running.
    pub fn new(
        game: GameId,
        seat: Option<Seat>,
        record: Record,
        players: PerSeat<Player>,
        rated: bool,
    ) -> Self {
        let turn = record.steps.len() as u32 + 1;
        let away = Away::default();
        Self {
            game,
            seat,
            record,
            turn,
            deadline_ms: 0,
            starts_in_ms: 0,
            moved: None,
            players,
            rated,
            away,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameEnd<F = Failure> {
    pub game: GameId,
    pub loser: Option<Loser>,
    pub reason: Reason,
    pub ratings: Option<PerSeat<RatingChange>>,
    /// Why a bot forfeited, for its owner only.
    pub failures: PerSeat<Option<F>>,
}

impl GameEnd {
    pub fn aborted(game: GameId) -> Self {
        let Outcome { loser, reason } = Outcome::ABORTED;
        Self { game, loser, reason, ratings: None, failures: PerSeat::default() }
    }

    pub fn of(
        game: GameId,
        record: &Record,
        ratings: Option<PerSeat<RatingChange>>,
        failures: PerSeat<Option<Failure>>,
    ) -> Self {
        let reason = record.reason.unwrap_or(Reason::Aborted);
        Self { game, loser: record.loser, reason, ratings, failures }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChallengeView {
    pub challenge: ChallengeId,
    pub from: Player,
    pub walls: WallCount,
    /// Whether the receiver sent it.
    pub mine: bool,
}
