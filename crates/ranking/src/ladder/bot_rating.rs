//! A ladder bot's rating, and how many more games it needs.

use kob_protocol::{House, LadderState, PLACEMENT_GAMES, Results, Standing};
use kob_rules::GameResult;

use crate::glicko::Glicko;

/// After placement a bot plays on until its deviation is this low, or it has played `MOST_GAMES`.
/// The second limit is for a bot that is far from all the others, whose games teach nothing.
const SETTLED_DEVIATION: f64 = 70.0;
const MOST_GAMES: i32 = 60;
/// Glicko-2 soon trusts a rating, even one that is still climbing. So in placement the deviation is
/// held above a floor, which falls from this to nothing.
const PLACEMENT_FLOOR: f64 = 250.0;
/// By this many games a newcomer has a rank that means something.
const FIRST_RANK_GAMES: i32 = 6;
/// A bot is paused when it has forfeited this many of its last ten games.
const FORFEITS_TO_PAUSE: u32 = 5;
const LAST_TEN_GAMES_MASK: i32 = (1 << 10) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BotRating {
    pub glicko: Glicko,
    pub state: LadderState,
    /// How many games the version that is on the ladder has played.
    pub version_games: i32,
    /// A bit for each of the last ten games, set if it was forfeited. The latest game is bit 0.
    pub recent_forfeits: i32,
}

impl BotRating {
    pub const NEWCOMER: Self = Self {
        glicko: Glicko::NEWCOMER,
        state: LadderState::Placing,
        version_games: 0,
        recent_forfeits: 0,
    };

    /// The house bots start placed, so that a new server has nothing to play and its first bot has
    /// a scale to be placed on. The gaps follow their scores in docs/performance.md.
    pub fn of_house(house: House) -> Self {
        let rating = match house {
            House::Random => 900.0,
            House::Flood => 1270.0,
            House::Dfs => 1490.0,
            House::Strategist => 2150.0,
            House::King => 2270.0,
            House::Emperor => 2430.0,
        };
        let glicko = Glicko { rating, deviation: 60.0, ..Glicko::NEWCOMER };
        Self { glicko, state: LadderState::Settled, version_games: MOST_GAMES, recent_forfeits: 0 }
    }

    /// A new version keeps the rating, and nothing else.
    pub fn for_a_new_version(self) -> Self {
        let glicko = Glicko { rating: self.glicko.rating, ..Glicko::NEWCOMER };
        Self { glicko, ..Self::NEWCOMER }
    }

    /// The same version, back from a pause or an absence.
    pub fn resumed(self) -> Self {
        match self.state {
            LadderState::Paused => Self { recent_forfeits: 0, ..self }.with_updated_state(),
            _ => self.with_updated_state(),
        }
    }

    /// Leaving also ends a pause, so that the bot is not paused again as soon as it comes back.
    pub fn after_leaving(self) -> Self {
        Self { state: LadderState::Left, ..self.resumed() }
    }

    pub(super) fn after_game(self, opponent: &Self, result: GameResult, forfeited: bool) -> Self {
        let version_games = self.version_games + 1;
        let share_of_placement_left =
            f64::from(PLACEMENT_GAMES - version_games) / f64::from(PLACEMENT_GAMES);
        let mut glicko = self.glicko.after_game(opponent.glicko, result);
        glicko.deviation = glicko.deviation.max(PLACEMENT_FLOOR * share_of_placement_left);
        let forfeits = (self.recent_forfeits << 1) | i32::from(forfeited);
        let recent_forfeits = forfeits & LAST_TEN_GAMES_MASK;
        Self { glicko, version_games, recent_forfeits, ..self }.with_updated_state()
    }

    /// Whether it needs more games than the `planned` ones that it is yet to finish.
    pub fn wants_games(&self, planned: i32) -> bool {
        match self.state {
            LadderState::Placing => self.version_games + planned < PLACEMENT_GAMES,
            LadderState::Settling => self.version_games + planned < MOST_GAMES,
            _ => false,
        }
    }

    pub fn awaits_a_first_rank(&self) -> bool {
        self.version_games < FIRST_RANK_GAMES
    }

    pub fn standing(&self, results: Results, rank: u64) -> Standing {
        Standing {
            rank,
            rating: self.glicko.rounded(),
            provisional: self.version_games < PLACEMENT_GAMES,
            games: results.games(),
            results,
        }
    }

    fn with_updated_state(self) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A newcomer after losing each game, by forfeit or not.
    fn after_losses(forfeits: impl IntoIterator<Item = bool>) -> BotRating {
        let opponent = BotRating::of_house(House::Flood);
        let mut bot = BotRating::NEWCOMER;
        for forfeited in forfeits {
            bot = bot.after_game(&opponent, GameResult::Loss, forfeited);
        }
        bot
    }

    #[test]
    fn five_forfeits_pause_a_bot_only_if_they_are_within_ten_games() {
        let with_a_gap_of = |games| [vec![true; 4], vec![false; games], vec![true]].concat();
        assert_eq!(after_losses(with_a_gap_of(5)).state, LadderState::Paused);
        assert_eq!(after_losses(with_a_gap_of(6)).state, LadderState::Placing);
    }

    #[test]
    fn a_paused_bot_that_leaves_comes_back_with_its_rating_and_no_forfeits() {
        let paused = after_losses([true; 5]);
        let left = paused.after_leaving();
        assert_eq!(left.state, LadderState::Left);
        let expected = BotRating { state: LadderState::Placing, recent_forfeits: 0, ..paused };
        assert_eq!(left.resumed(), expected);
    }

    #[test]
    fn a_rating_is_provisional_during_placement() {
        let is_provisional = |version_games| {
            let bot = BotRating { version_games, ..BotRating::NEWCOMER };
            bot.standing(Results::default(), 1).provisional
        };
        assert!(is_provisional(PLACEMENT_GAMES - 1));
        assert!(!is_provisional(PLACEMENT_GAMES));
    }
}
