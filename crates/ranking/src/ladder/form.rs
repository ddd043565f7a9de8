//! A ladder bot's rating, and how many more games it needs. Pure.

use kob_protocol::{House, LadderState, PLACEMENT_GAMES};
use kob_rules::GameResult;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

/// After placement a bot plays on until its deviation is this low, or it has played `MOST_GAMES`.
/// The second limit is for a bot that is far from all the others, whose games teach nothing.
const SETTLED_DEVIATION: f64 = 70.0;
const MOST_GAMES: i32 = 60;
/// Glicko-2 soon trusts a rating, even one that is still climbing. So in placement the deviation is
/// held above a floor, which falls from this to nothing.
const PLACEMENT_FLOOR: f64 = 250.0;
/// A bot is paused when it has forfeited this many of its last ten games.
const FORFEITS_TO_PAUSE: u32 = 5;
const LAST_TEN: i32 = (1 << 10) - 1;

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub glicko: Glicko2Rating,
    pub state: LadderState,
    pub version_games: i32,
    /// A bit for each game, with the last one lowest.
    pub recent_forfeits: i32,
}

impl Form {
    pub fn newcomer() -> Self {
        let glicko = Glicko2Rating::new();
        Self { glicko, state: LadderState::Placing, version_games: 0, recent_forfeits: 0 }
    }

    /// The house bots start placed, so that a new server has nothing to play and its first bot has
    /// a scale to be placed on. The gaps follow their scores in docs/performance.md.
    pub fn of_house(house: House) -> Self {
        let rating = match house {
            House::Random => 900.0,
            House::Flood => 1270.0,
            House::Dfs => 1490.0,
            House::Strategist => 2150.0,
            House::King => 2270.0,
        };
        let glicko = Glicko2Rating { rating, deviation: 60.0, ..Glicko2Rating::new() };
        Self { glicko, state: LadderState::Settled, version_games: MOST_GAMES, recent_forfeits: 0 }
    }

    /// A new version keeps the rating, and nothing else.
    pub fn for_a_new_version(self) -> Self {
        let glicko = Glicko2Rating { rating: self.glicko.rating, ..Glicko2Rating::new() };
        Self { glicko, ..Self::newcomer() }
    }

    /// The same version, back from a pause or an absence.
    pub fn resumed(self) -> Self {
        match self.state {
            LadderState::Paused => Self { recent_forfeits: 0, ..self }.judged(),
            _ => self.judged(),
        }
    }

    pub fn after_game(self, opponent: &Self, result: GameResult, forfeited: bool) -> Self {
        let config = Glicko2Config::new();
        let (mut glicko, _) = glicko2(&self.glicko, &opponent.glicko, &outcome(result), &config);
        let version_games = self.version_games + 1;
        let still_to_place =
            f64::from(PLACEMENT_GAMES - version_games) / f64::from(PLACEMENT_GAMES);
        glicko.deviation = glicko.deviation.max(PLACEMENT_FLOOR * still_to_place);
        let recent_forfeits = (self.recent_forfeits << 1 | i32::from(forfeited)) & LAST_TEN;
        Self { glicko, version_games, recent_forfeits, ..self }.judged()
    }

    /// Whether it needs more games than the `pending` ones that are agreed already.
    pub fn wants_games(&self, pending: i32) -> bool {
        match self.state {
            LadderState::Placing => self.version_games + pending < PLACEMENT_GAMES,
            LadderState::Settling => self.version_games + pending < MOST_GAMES,
            _ => false,
        }
    }

    fn judged(self) -> Self {
        let state = if self.recent_forfeits.count_ones() >= FORFEITS_TO_PAUSE {
            LadderState::Paused
        } else if self.version_games < PLACEMENT_GAMES {
            LadderState::Placing
        } else if self.version_games < MOST_GAMES && self.glicko.deviation > SETTLED_DEVIATION {
            LadderState::Settling
        } else {
            LadderState::Settled
        };
        Self { state, ..self }
    }
}

pub fn outcome(result: GameResult) -> Outcomes {
    match result {
        GameResult::Win => Outcomes::WIN,
        GameResult::Draw => Outcomes::DRAW,
        GameResult::Loss => Outcomes::LOSS,
    }
}
