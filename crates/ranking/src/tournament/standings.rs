//! Who is ahead in a tournament.

use std::{cmp::Reverse, collections::HashMap};

use kob_protocol::{EntrantId, Format, Placing, Results};

use super::{Entrant, Match, knockout, swiss::Scores};

/// Each entrant's games against each other.
#[derive(Default)]
pub struct Scoresheet(HashMap<EntrantId, HashMap<EntrantId, Results>>);

impl Scoresheet {
    pub fn of(matches: &[Match]) -> Self {
        let mut sheet = Self::default();
        for each in matches {
            if let Some(second) = each.second {
                sheet.0.entry(each.first).or_default().insert(second, each.results);
                sheet.0.entry(second).or_default().insert(each.first, each.results.opposite());
            }
        }
        sheet
    }

    pub fn between(&self, entrant: EntrantId, opponent: EntrantId) -> Results {
        self.0.get(&entrant).and_then(|row| row.get(&opponent)).copied().unwrap_or_default()
    }

    fn total(&self, entrant: EntrantId) -> Results {
        let row = self.0.get(&entrant).into_iter().flat_map(HashMap::values);
        row.copied().fold(Results::default(), Results::plus)
    }
}

/// Best first. Entrants who are level on every tie-break share a rank, and keep the order of their
/// seeds. A gauntlet does not rank its house bots.
pub fn standings(format: Format, entrants: &[Entrant], matches: &[Match]) -> Vec<Placing> {
    let sheet = Scoresheet::of(matches);
    let ranked =
        entrants.iter().filter(|entrant| format != Format::Gauntlet || !entrant.is_house());
    let mut placings: Vec<_> =
        ranked.zip(1..).map(|(entrant, seed)| unranked(entrant, seed, &sheet)).collect();
    match format {
        Format::RoundRobin | Format::Gauntlet => {
            add_head_to_head(&mut placings, &sheet);
            rank_by(placings, |placing| {
                (halves(placing.points), halves(placing.head_to_head), placing.results.wins)
            })
        }
        Format::Knockout => {
            let exits = knockout::exits(entrants.len(), matches);
            rank_by(placings, |placing| exits.get(&placing.id).copied().unwrap_or(i32::MAX))
        }
        Format::Swiss => {
            let counted = without_an_early_bye(matches);
            let scores = Scores::after(&counted);
            let buchholz = scores.buchholz(&counted);
            for placing in &mut placings {
                placing.points = f64::from(scores.of(placing.id)) / 2.0;
                placing.buchholz = f64::from(buchholz.of(placing.id)) / 2.0;
            }
            rank_by(placings, |placing| {
                (
                    scores.of(placing.id),
                    buchholz.of(placing.id),
                    placing.results.wins - placing.results.losses,
                )
            })
        }
    }
}

/// A bye counts once its round is over, or it would put whoever sits out in the lead.
fn without_an_early_bye(matches: &[Match]) -> Vec<Match> {
    let unfinished_round = matches.iter().find(|each| !each.is_over()).map(|each| each.round);
    let is_early = |each: &Match| each.is_bye() && Some(each.round) == unfinished_round;
    matches.iter().filter(|each| !is_early(each)).cloned().collect()
}

fn unranked(entrant: &Entrant, seed: usize, sheet: &Scoresheet) -> Placing {
    let results = sheet.total(entrant.id);
    Placing {
        id: entrant.id,
        rank: 0,
        player: entrant.player.clone(),
        username: entrant.username.clone(),
        real_name: None,
        seed,
        is_removed: entrant.is_removed,
        points: results.points(),
        head_to_head: 0.0,
        buchholz: 0.0,
        results,
    }
}

fn add_head_to_head(placings: &mut [Placing], sheet: &Scoresheet) {
    let points: Vec<_> = placings.iter().map(|placing| (placing.id, placing.points)).collect();
    for placing in placings {
        let level = points.iter().filter(|(_, points)| *points == placing.points);
        placing.head_to_head =
            level.map(|&(other, _)| sheet.between(placing.id, other).points()).sum();
    }
}

/// Floats have no total order, so keys count in half points.
fn halves(points: f64) -> i32 {
    (2.0 * points) as i32
}

/// A higher key is better.
fn rank_by<K: Ord>(mut placings: Vec<Placing>, key: impl Fn(&Placing) -> K) -> Vec<Placing> {
    let key = |placing: &Placing| (placing.is_removed, Reverse(key(placing)));
    placings.sort_by_key(key);
    let keys: Vec<_> = placings.iter().map(key).collect();
    for (placing, own_key) in placings.iter_mut().zip(&keys) {
        placing.rank = 1 + keys.partition_point(|other_key| other_key < own_key);
    }
    placings
}

#[cfg(test)]
mod tests {
    use kob_rules::GameResult::{self, Draw, Loss, Win};

    use super::*;
    use crate::tournament::{Plan, simulation::field};

    /// From matches of one game, given as first, second and result.
    fn placings(format: Format, entrants: usize, games: &[(i64, i64, GameResult)]) -> Vec<Placing> {
        let played = |&(first, second, result): &(i64, i64, GameResult)| {
            let mut results = Results::default();
            results.add(result, 1);
            Match {
                number: 0,
                round: 1,
                first: EntrantId(first),
                second: Some(EntrantId(second)),
                games: 1,
                results,
                walkover: None,
            }
        };
        standings(format, &field(entrants), &games.iter().map(played).collect::<Vec<_>>())
    }

    /// Each entrant's id and rank in a round robin, best first.
    fn ranks(games: &[(i64, i64, GameResult)]) -> Vec<(i64, usize)> {
        placings(Format::RoundRobin, 4, games)
            .iter()
            .map(|placing| (placing.id.0, placing.rank))
            .collect()
    }

    #[test]
    fn in_a_swiss_stronger_opponents_break_a_tie() {
        let games =
            [(1, 4, Win), (2, 5, Win), (3, 6, Loss), (1, 6, Draw), (2, 3, Draw), (4, 5, Win)];
        let rows = placings(Format::Swiss, 6, &games);
        let leaders: Vec<_> =
            rows[..3].iter().map(|row| (row.id.0, row.rank, row.points, row.buchholz)).collect();
        assert_eq!(leaders, [(1, 1, 1.5, 2.5), (6, 2, 1.5, 2.0), (2, 3, 1.5, 0.5)]);
    }

    #[test]
    fn a_swiss_bye_counts_only_once_its_round_is_over() {
        let entrants = field(3);
        let plan = Plan { format: Format::Swiss, games_per_pairing: 1, swiss_rounds: None };
        let mut round = plan.next_round(&entrants, &[]);
        let points = |round: &[Match]| -> f64 {
            standings(Format::Swiss, &entrants, round).iter().map(|row| row.points).sum()
        };
        assert_eq!(points(&round), 0.0);
        plan.add_game(&mut round[0], Win);
        assert_eq!(points(&round), 2.0);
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
