//! What one ladder game does to the two bots' ratings.

use kob_rules::{Directions, GameResult, PerSeat, Record, Seat};

use super::BotRating;

#[derive(Clone, Copy)]
pub struct BotInGame {
    /// Before the game.
    pub rating: BotRating,
    pub is_house: bool,
    /// Whether it gave no move on the last turn.
    pub failed: bool,
}

/// Both bots' ratings after the game.
pub fn rate_game(bots: PerSeat<BotInGame>, record: &Record) -> PerSeat<BotRating> {
    PerSeat::from_fn(|seat| {
        let result = record.loser.map_or(GameResult::Draw, |loser| loser.result_for(seat));
        let forfeited = counts_as_a_forfeit(bots[seat], seat, record);
        bots[seat].rating.after_game(&bots[seat.other()].rating, result, forfeited)
    })
}

/// Forfeits lead to a pause. Many simple bots fail when they have no safe move, and have lost by
/// then anyway, so that is not held against them. House bots must always be there as opponents.
fn counts_as_a_forfeit(bot: BotInGame, seat: Seat, record: &Record) -> bool {
    bot.failed && !bot.is_house && record.last_position().safe_moves(seat) != Directions::NONE
}

#[cfg(test)]
mod tests {
    use kob_rules::{Loser, Map, Outcome, Reason};

    use super::*;

    const WORKING: BotInGame =
        BotInGame { rating: BotRating::NEWCOMER, is_house: false, failed: false };
    const FAILING: BotInGame = BotInGame { failed: true, ..WORKING };

    /// A game in which A fails on the first turn, in the open or with a wall on every side.
    fn lost_by_a(is_trapped: bool) -> Record {
        let edge = "1".repeat(14);
        let open = "10000000000001";
        let rows_near_a = if is_trapped { ["11000000000001", "10100000000001"] } else { [open; 2] };
        let digits = format!("{edge}{}{}{edge}", open.repeat(9), rows_near_a.concat());
        let mut record = Record::new(Map::parse(&digits, Map::STARTS.map(Into::into)).unwrap());
        record.finish(Outcome::new(Loser::A, Reason::BotError));
        record
    }

    #[test]
    fn both_bots_are_rated_from_their_ratings_before_the_game() {
        let after = rate_game(PerSeat::new(FAILING, WORKING), &lost_by_a(false));
        assert_eq!(after.map(|bot| bot.glicko.rounded()), PerSeat::new(1338, 1662));
        assert_eq!(after.map(|bot| bot.version_games), PerSeat::new(1, 1));
    }

    #[test]
    fn a_failure_is_a_forfeit_unless_the_bot_was_trapped_or_is_a_house_bot() {
        let forfeits = |bot, is_trapped| {
            rate_game(PerSeat::new(bot, WORKING), &lost_by_a(is_trapped)).a.recent_forfeits
        };
        assert_eq!(forfeits(FAILING, false), 1);
        assert_eq!(forfeits(FAILING, true), 0);
        assert_eq!(forfeits(BotInGame { is_house: true, ..FAILING }, false), 0);
        assert_eq!(forfeits(WORKING, false), 0);
    }
}
