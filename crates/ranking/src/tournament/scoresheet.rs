//! Who is ahead in a tournament.

use std::{cmp::Reverse, collections::HashMap};

use kob_protocol::{EntrantId, Format, Placing, Results};
use kob_rules::GameResult;

use super::Entrant;

/// Each entrant's results against each other.
#[derive(Default)]
pub struct Scoresheet(HashMap<(EntrantId, EntrantId), Results>);

impl Scoresheet {
    /// `result` is the first's.
    pub fn add(&mut self, first: EntrantId, second: EntrantId, result: GameResult, games: i32) {
        self.0.entry((first, second)).or_default().add(result, games);
        self.0.entry((second, first)).or_default().add(result.opposite(), games);
    }

    pub fn between(&self, entrant: EntrantId, opponent: EntrantId) -> Results {
        self.0.get(&(entrant, opponent)).copied().unwrap_or_default()
    }

    pub fn games(&self) -> i32 {
        let counted_for_both_sides: i32 = self.0.values().map(|results| results.games()).sum();
        counted_for_both_sides / 2
    }

    /// By points, then points among those level on points, then wins. Entrants who are level on all
    /// three share a rank. A gauntlet does not rank its house bots.
    pub fn standings(&self, format: Format, entrants: &[Entrant]) -> Vec<Placing> {
        let mut placings: Vec<_> = entrants
            .iter()
            .filter(|entrant| format == Format::RoundRobin || !entrant.is_house())
            .map(|entrant| self.unranked_placing(entrant, entrants))
            .collect();

        let points: Vec<_> = placings.iter().map(|placing| (placing.id, placing.points)).collect();
        for placing in &mut placings {
            let level = points.iter().filter(|(_, points)| *points == placing.points);
            placing.head_to_head =
                level.map(|&(other, _)| self.between(placing.id, other).points()).sum();
        }

        placings.sort_by_key(|placing| Reverse(sort_key(placing)));
        let keys: Vec<_> = placings.iter().map(sort_key).collect();
        for (placing, own_key) in placings.iter_mut().zip(&keys) {
            let ahead = keys.partition_point(|other_key| other_key > own_key);
            placing.rank = 1 + ahead;
        }
        placings
    }

    fn unranked_placing(&self, entrant: &Entrant, entrants: &[Entrant]) -> Placing {
        let mut results = Results::default();
        for opponent in entrants {
            let against_them = self.between(entrant.id, opponent.id);
            results.wins += against_them.wins;
            results.draws += against_them.draws;
            results.losses += against_them.losses;
        }
        Placing {
            id: entrant.id,
            rank: 0,
            player: entrant.player.clone(),
            username: entrant.username.clone(),
            points: results.points(),
            head_to_head: 0.0,
            results,
        }
    }
}

/// Higher is better. Floats have no total order, so it counts in half points.
fn sort_key(placing: &Placing) -> (i32, i32, i32) {
    let half_points = |points: f64| (2.0 * points) as i32;
    (half_points(placing.points), half_points(placing.head_to_head), placing.results.wins)
}

#[cfg(test)]
mod tests {
    use GameResult::{Draw, Loss, Win};
    use kob_protocol::Player;

    use super::*;

    /// Each entrant's id and rank, best first, from games given as first, second and result.
    fn ranks(games: &[(i64, i64, GameResult)]) -> Vec<(i64, usize)> {
        let entrant = |id| Entrant {
            id: EntrantId(id),
            player: Player::default(),
            username: None,
            game_seconds: 0.0,
        };
        let mut sheet = Scoresheet::default();
        for &(first, second, result) in games {
            sheet.add(EntrantId(first), EntrantId(second), result, 1);
        }
        let standings = sheet.standings(Format::RoundRobin, &[1, 2, 3, 4].map(entrant));
        standings.iter().map(|placing| (placing.id.0, placing.rank)).collect()
    }

    #[test]
    fn of_two_on_equal_points_the_one_that_won_between_them_is_ahead() {
        let games =
            [(1, 2, Loss), (1, 3, Win), (1, 4, Win), (2, 3, Win), (2, 4, Loss), (3, 4, Win)];
        assert_eq!(ranks(&games), [(2, 1), (1, 2), (3, 3), (4, 4)]);
    }

    #[test]
    fn then_wins_decide_and_after_that_a_rank_is_shared() {
        let games =
            [(1, 2, Draw), (1, 3, Draw), (1, 4, Draw), (2, 3, Win), (2, 4, Loss), (3, 4, Draw)];
        assert_eq!(ranks(&games), [(4, 1), (2, 2), (1, 3), (3, 4)]);
        let circle = [(1, 2, Win), (2, 3, Win), (3, 1, Win), (1, 4, Win), (2, 4, Win), (3, 4, Win)];
        assert_eq!(ranks(&circle), [(1, 1), (2, 1), (3, 1), (4, 4)]);
    }
}
