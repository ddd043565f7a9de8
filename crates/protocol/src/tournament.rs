use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{ClassId, EntrantId, House, Player, Results, Timestamp, TournamentId, UserId};

pub const TOURNAMENT_NAME_LENGTH: RangeInclusive<usize> = 1..=100;
/// House bots do not count towards it.
pub const MOST_ENTRANTS: usize = 128;
pub const UNFINISHED_TOURNAMENTS_PER_USER: u64 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone plays everyone.
    #[default]
    RoundRobin,
    /// Everyone plays the house bots only.
    Gauntlet,
}

impl Format {
    pub fn most_games_per_pairing(self) -> i32 {
        match self {
            Self::RoundRobin => 20,
            Self::Gauntlet => 100,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Open,
    Running,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub id: TournamentId,
    pub name: String,
    pub organiser: UserId,
    /// When entries close and it starts. Once it has started, this is when it did.
    pub deadline: Timestamp,
    pub format: Format,
    pub games_per_pairing: i32,
    /// Whether the organiser may download the entrants' code.
    pub collects_code: bool,
    pub phase: Phase,
    /// If it is set, that class's people may enter, and nobody else.
    #[serde(default)]
    pub class: Option<ClassId>,
    /// What lets a user enter. For the organiser only.
    pub key: Option<String>,
}

/// A tournament as its page shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentView {
    #[serde(flatten)]
    pub tournament: Tournament,
    pub organiser_nickname: String,
    pub house: Vec<House>,
    pub may_enter: bool,
    pub games_planned: i32,
    pub games_played: i32,
    /// An estimate, for a server with nothing else to do.
    pub seconds_left: u64,
    /// Best first. In a gauntlet, the house bots are not in it.
    pub standings: Vec<Placing>,
    pub crosstable: Crosstable,
}

/// An entrant's row in the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub id: EntrantId,
    /// Entrants that are level after every tie-break have the same rank.
    pub rank: usize,
    pub player: Player,
    /// For the organiser only, since anyone can take any nickname.
    pub username: Option<String>,
    pub points: f64,
    /// Points against those with as many points.
    pub head_to_head: f64,
    #[serde(flatten)]
    pub results: Results,
}

/// One page of the standings, against every opponent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crosstable {
    pub page: u64,
    /// Each with its heading: a row number in the standings, or a house bot's name.
    pub columns: Vec<(EntrantId, String)>,
    /// Each entrant's points and games, for each column.
    pub rows: Vec<(EntrantId, Vec<(f64, i32)>)>,
}
