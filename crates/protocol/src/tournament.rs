use std::ops::RangeInclusive;

use kob_rules::{PerSeat, Record, WallCount};
use serde::{Deserialize, Serialize};

use crate::{
    AllowedBots, ClassId, EntrantId, Failure, FieldedBot, GameId, House, Player, Results,
    Timestamp, TournamentId, UserId,
};

pub const TOURNAMENT_NAME_LENGTH: RangeInclusive<usize> = 1..=100;
pub const TOURNAMENT_DESCRIPTION_LENGTH: RangeInclusive<usize> = 0..=2000;
pub const MOST_CO_ORGANISERS: u64 = 10;
pub const SWISS_ROUNDS: RangeInclusive<i32> = 1..=20;
pub const UNFINISHED_TOURNAMENTS_PER_USER: u64 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone plays everyone.
    #[default]
    RoundRobin,
    /// Everyone plays the house bots only.
    Gauntlet,
    /// The winner of each match goes on to the next round.
    Knockout,
    /// In each round, entrants with like scores play each other.
    Swiss,
}

impl Format {
    pub fn most_games_per_pairing(self) -> i32 {
        match self {
            Self::RoundRobin | Self::Knockout | Self::Swiss => 20,
            Self::Gauntlet => 100,
        }
    }

    /// House bots do not count towards it.
    pub fn most_entrants(self) -> usize {
        if self.has_rounds() { 1024 } else { 128 }
    }

    /// Whether who meets whom depends on earlier results.
    pub fn has_rounds(self) -> bool {
        matches!(self, Self::Knockout | Self::Swiss)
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
    pub allows: AllowedBots,
    pub phase: Phase,
    /// If it is set, that class's people may enter, and nobody else.
    #[serde(default)]
    pub class: Option<ClassId>,
    /// What lets a user enter. For organisers only.
    pub key: Option<String>,
    pub description: String,
    pub walls: WallCount,
    /// Whether only its entrants and organisers may see its results and games.
    pub private: bool,
    /// Whether some of its results are still to be revealed.
    pub holds_results: bool,
    /// The rounds that were asked of a Swiss. With `None`, the number of entrants decides.
    pub swiss_rounds: Option<i32>,
    /// If it is set, only so many of the top seeds play.
    pub top: Option<i32>,
    /// It ended with too few entrants for any game.
    pub could_not_be_played: bool,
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
    /// Empty in a format that has rounds.
    pub crosstable: Crosstable,
    pub draw: Draw,
    /// The number of the first match whose result is held back, once that match has been played.
    pub next_to_reveal: Option<i32>,
    pub co_organisers: Vec<CoOrganiser>,
    /// Whether the viewer may choose its co-organisers and delete it.
    pub may_delete: bool,
    pub own_entry: Option<OwnEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoOrganiser {
    pub id: UserId,
    pub nickname: String,
    /// For organisers only.
    pub username: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnEntry {
    pub state: EntryState,
    /// With the version that plays, or would if the tournament started now.
    pub bot: Option<FieldedBot>,
    /// A later version of that bot, which does not compile.
    pub broken_version: Option<i32>,
    /// An organiser's seeding made the entry, so its code is never collected.
    pub was_entered_by_seeding: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryState {
    Entered,
    /// By its user, who may enter again without the link.
    Withdrawn,
    /// Its bot is paused or its user is banned. It comes back if that is undone before the start.
    Suspended,
    /// At the start it was suspended, below the top seeds, or without a version that compiles.
    LeftOut,
    /// By an organiser.
    Removed,
}

/// Where the order of the seeds comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeedSource {
    Ladder,
    Assignment,
    Tournament,
    Hand,
}

/// Who meets whom, in a format that has rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// How many there are in all.
    pub round_count: i32,
    /// How many have their matches.
    pub rounds_drawn: i32,
    /// A knockout's bracket, or one round of a Swiss.
    pub rounds: Vec<Round>,
    pub third_place: Option<MatchSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    pub number: i32,
    pub matches: Vec<MatchSummary>,
}

/// A match, or the place for one in a bracket.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MatchSummary {
    /// `None` until its round has been drawn.
    pub number: Option<i32>,
    /// `None` for a side that is not known yet, and for the other side of a bye.
    pub sides: [Option<EntrantId>; 2],
    pub is_bye: bool,
    /// `None` until it has been played and revealed, and for a bye or a walkover.
    pub points: Option<[f64; 2]>,
    pub winner: Option<EntrantId>,
}

/// One game of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchGame {
    /// From 0.
    pub number: i32,
    /// `None` for one that is not in the site's list of games.
    pub id: Option<GameId>,
    pub players: PerSeat<Player>,
    /// Why a bot forfeited, for its owner only.
    pub failures: PerSeat<Option<Failure>>,
    pub record: Record,
}

/// An entrant's row in the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub id: EntrantId,
    /// Entrants that are level after every tie-break have the same rank.
    pub rank: usize,
    pub player: Player,
    /// For organisers only, since anyone can take any nickname.
    pub username: Option<String>,
    /// For the staff of the tournament's class only.
    pub real_name: Option<String>,
    /// From 1.
    pub seed: usize,
    /// In a format with rounds, a removed entrant's matches stand, and it is ranked last.
    pub is_removed: bool,
    /// From its matches in a Swiss, and otherwise from its games.
    pub points: f64,
    /// Points against those with as many points.
    pub head_to_head: f64,
    /// In a Swiss, the sum of its opponents' points.
    pub buchholz: f64,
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
