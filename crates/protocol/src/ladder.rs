//! Rankings, and the public pages of players and bots.

use kob_rules::GameResult;
use serde::{Deserialize, Serialize};

use crate::{Failure, FieldedBot, GameId, Opponent, Player, Timestamp, UserId};

/// How many games a version plays before its rating counts as known.
pub const PLACEMENT_GAMES: i32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
}

impl Results {
    pub fn add(&mut self, result: GameResult, times: i32) {
        match result {
            GameResult::Win => self.wins += times,
            GameResult::Draw => self.draws += times,
            GameResult::Loss => self.losses += times,
        }
    }

    /// The same games, from the other side.
    pub fn opposite(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }

    pub fn games(self) -> i32 {
        self.wins + self.draws + self.losses
    }

    /// A win is 1 and a draw is a half.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }
}

/// Where a player or a bot stands in its ranking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// 0 for a banned player, who is not in the ranking.
    pub rank: u64,
    pub rating: i32,
    /// Whether the rating rests on too few games.
    pub provisional: bool,
    /// Rated games.
    pub games: i32,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedPlayer {
    pub id: UserId,
    pub nickname: String,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedBot {
    pub id: Opponent,
    pub player: Player,
    #[serde(flatten)]
    pub standing: Standing,
}

/// A rating after a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatingPoint {
    pub rating: i32,
    /// Of the bot that played.
    pub version: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    #[serde(flatten)]
    pub player: RankedPlayer,
    pub joined_at: Timestamp,
    /// Oldest first.
    pub chart: Vec<RatingPoint>,
    /// Those that are on the ladder.
    pub bots: Vec<FieldedBot>,
}

/// What anyone may know of a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotProfile {
    /// With the latest version.
    pub player: Player,
    pub description: String,
    pub shared: bool,
    /// Whether an admin has stopped it from playing.
    pub paused: bool,
    /// Whether a remote bot is connected.
    pub online: bool,
    /// For its owner only: the latest version that compiles.
    pub playable_version: Option<i32>,
    /// `None` if it has never been on the ladder.
    pub ladder: Option<LadderCareer>,
}

/// A bot's history on the ladder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LadderCareer {
    pub state: LadderState,
    /// The version that plays, or last played.
    pub version: i32,
    /// How many games that version has played.
    pub version_games: i32,
    /// An estimate, while it is being placed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds_left: Option<u64>,
    /// Of a bot that is paused or has left, the rank is the one that it would have.
    pub standing: Standing,
    /// The last game before it was paused, and why it forfeited. For its owner only.
    pub paused_by: Option<(GameId, Option<Failure>)>,
    pub chart: Vec<RatingPoint>,
    /// The most played first.
    pub opponents: Vec<(Player, Results)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LadderState {
    /// It is in its first [`PLACEMENT_GAMES`].
    Placing,
    /// It plays a few more, since its rating is still uncertain.
    Settling,
    /// It plays only when another bot needs an opponent.
    Settled,
    /// It kept forfeiting.
    Paused,
    Left,
}
