//! Who plays whom, and who is ahead. Pure.

use std::collections::HashMap;

use kob_protocol::{EntrantId, Format, Placing, Player, Results};
use kob_rules::GameResult;

pub struct Entrant {
    pub id: EntrantId,
    pub player: Player,
    pub username: Option<String>,
    pub game_seconds: f64,
}

impl Entrant {
    pub fn is_house(&self) -> bool {
        self.player.house.is_some()
    }
}

/// Every two of the field that meet, with the earlier entrant first. Neighbours in the list come
/// first, then those two apart and so on, so that all entrants get through their games at one pace.
pub fn pairings<T>(format: Format, field: &[T], is_house: impl Fn(&T) -> bool) -> Vec<(&T, &T)> {
    let all = (1..field.len()).flat_map(|apart| field.iter().zip(&field[apart..]));
    all.filter(|(first, second)| {
        format == Format::RoundRobin || is_house(first) != is_house(second)
    })
    .collect()
}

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
        self.0.values().map(|results| results.games()).sum::<i32>() / 2
    }

    /// By points, then points among those level on points, then wins.
    pub fn standings(&self, format: Format, field: &[Entrant]) -> Vec<Placing> {
        let ranked =
            field.iter().filter(|entrant| format == Format::RoundRobin || !entrant.is_house());
        let mut placings: Vec<_> = ranked.map(|entrant| self.unranked(entrant, field)).collect();
        let points: Vec<_> = placings.iter().map(|placing| (placing.id, placing.points)).collect();
        for placing in &mut placings {
            let level = points.iter().filter(|(_, points)| *points == placing.points);
            placing.head_to_head =
                level.map(|&(other, _)| self.between(placing.id, other).points()).sum();
        }
        let merit = |placing: &Placing| {
            (
                (2.0 * placing.points) as i32,
                (2.0 * placing.head_to_head) as i32,
                placing.results.wins,
            )
        };
        placings.sort_by_key(|placing| std::cmp::Reverse(merit(placing)));
        let merits: Vec<_> = placings.iter().map(merit).collect();
        for (placing, own) in placings.iter_mut().zip(&merits) {
            placing.rank = 1 + merits.partition_point(|other| other > own);
        }
        placings
    }

    fn unranked(&self, entrant: &Entrant, field: &[Entrant]) -> Placing {
        let mut results = Results::default();
        for Results { wins, draws, losses } in
            field.iter().map(|other| self.between(entrant.id, other.id))
        {
            [(GameResult::Win, wins), (GameResult::Draw, draws), (GameResult::Loss, losses)]
                .into_iter()
                .for_each(|(result, games)| results.add(result, games));
        }
        let (player, username) = (entrant.player.clone(), entrant.username.clone());
        Placing {
            id: entrant.id,
            rank: 0,
            player,
            username,
            points: results.points(),
            head_to_head: 0.0,
            results,
        }
    }
}

#[cfg(test)]
mod tests {
    use GameResult::{Draw, Loss, Win};

    use super::*;

    /// Each entrant's id and rank, best first, from games given as first, second and result.
    fn table(games: &[(i64, i64, GameResult)]) -> Vec<(i64, usize)> {
        let entrant = |id| Entrant {
            id: EntrantId(id),
            player: Player::default(),
            username: None,
            game_seconds: 0.0,
        };
        let mut sheet = Scoresheet::default();
        games.iter().for_each(|&(first, second, result)| {
            sheet.add(EntrantId(first), EntrantId(second), result, 1)
        });
        let standings = sheet.standings(Format::RoundRobin, &[1, 2, 3, 4].map(entrant));
        standings.iter().map(|placing| (placing.id.0, placing.rank)).collect()
    }

    #[test]
    fn of_two_on_equal_points_the_one_that_won_between_them_is_ahead() {
        let games =
            [(1, 2, Loss), (1, 3, Win), (1, 4, Win), (2, 3, Win), (2, 4, Loss), (3, 4, Win)];
        assert_eq!(table(&games), [(2, 1), (1, 2), (3, 3), (4, 4)]);
    }

    #[test]
    fn then_wins_decide_and_after_that_a_rank_is_shared() {
        let games =
            [(1, 2, Draw), (1, 3, Draw), (1, 4, Draw), (2, 3, Win), (2, 4, Loss), (3, 4, Draw)];
        assert_eq!(table(&games), [(4, 1), (2, 2), (1, 3), (3, 4)]);
        let circle = [(1, 2, Win), (2, 3, Win), (3, 1, Win), (1, 4, Win), (2, 4, Win), (3, 4, Win)];
        assert_eq!(table(&circle), [(1, 1), (2, 1), (3, 1), (4, 4)]);
    }

    #[test]
    fn a_round_robin_pairs_all_and_a_gauntlet_only_users_with_house_bots() {
        let field = ["house", "house", "user", "user", "user"];
        let count = |format| pairings(format, &field, |&kind| kind == "house").len();
        assert_eq!([Format::RoundRobin, Format::Gauntlet].map(count), [10, 6]);
    }
}
