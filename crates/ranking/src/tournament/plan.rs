//! The matches that a tournament needs, a round at a time.

use std::collections::HashSet;

use kob_protocol::{Draw, Format, Results, Round, Tournament};
use kob_rules::GameResult;

use super::{Entrant, Match, Pairing, knockout, swiss};

/// The settings of a tournament that decide its matches.
#[derive(Clone, Copy)]
pub struct Plan {
    pub format: Format,
    pub games_per_pairing: i32,
    pub swiss_rounds: Option<i32>,
}

impl Plan {
    pub fn of(tournament: &Tournament) -> Self {
        let Tournament { format, games_per_pairing, swiss_rounds, .. } = *tournament;
        Self { format, games_per_pairing, swiss_rounds }
    }

    pub fn rounds(self, entrants: usize) -> i32 {
        match self.format {
            Format::RoundRobin | Format::Gauntlet => 1,
            Format::Knockout => knockout::rounds(entrants),
            Format::Swiss => swiss::rounds(entrants, self.swiss_rounds),
        }
    }

    /// The round after `played`, all of which must be over. It is empty at the end.
    pub fn next_round(self, entrants: &[Entrant], played: &[Match]) -> Vec<Match> {
        let (round, first_number) =
            played.last().map_or((1, 0), |last| (last.round + 1, last.number + 1));
        if round > self.rounds(entrants.len()) {
            return Vec::new();
        }
        let pairings = match self.format {
            Format::RoundRobin => all_pairs(entrants, |_, _| true),
            Format::Gauntlet => {
                all_pairs(entrants, |one, other| one.is_house() != other.is_house())
            }
            Format::Knockout => knockout::next_round(entrants, played),
            Format::Swiss => swiss::next_round(entrants, played),
        };
        let removed: HashSet<_> = entrants
            .iter()
            .filter(|entrant| entrant.is_removed)
            .map(|entrant| entrant.id)
            .collect();
        let new_match = |((first, second), number): (Pairing, i32)| {
            let games = if second.is_some() { self.games_per_pairing } else { 0 };
            let mut new = Match {
                number,
                round,
                first,
                second,
                games,
                results: Results::default(),
                walkover: None,
            };
            if let Some(absent) = new.sides().find(|side| removed.contains(side)) {
                new.forfeit(absent);
            }
            new
        };
        pairings.into_iter().zip(first_number..).map(new_match).collect()
    }

    /// `result` is the first entrant's.
    pub fn add_game(self, to: &mut Match, result: GameResult) {
        to.results.add(result, 1);
        let is_tied = to.is_over() && to.results.wins == to.results.losses;
        let may_go_on = to.games < self.games_per_pairing + 2 * knockout::MOST_EXTRA_PAIRS;
        if self.format == Format::Knockout && is_tied && may_go_on {
            to.games += 2;
        }
    }

    /// In the whole tournament, if no tie needs more.
    pub fn games(self, entrants: &[Entrant]) -> i32 {
        let count = entrants.len() as i32;
        let house = entrants.iter().filter(|entrant| entrant.is_house()).count() as i32;
        let matches = match self.format {
            Format::RoundRobin => count * (count - 1) / 2,
            Format::Gauntlet => house * (count - house),
            Format::Knockout if knockout::has_third_place(entrants.len()) => count,
            Format::Knockout => (count - 1).max(0),
            Format::Swiss => count / 2 * self.rounds(entrants.len()),
        };
        matches * self.games_per_pairing
    }

    /// `round` picks that of a Swiss, whose latest is the default.
    pub fn draw(self, entrants: &[Entrant], matches: &[Match], round: Option<i32>) -> Draw {
        let round_count = self.rounds(entrants.len());
        match (self.format, matches.last()) {
            (Format::Knockout, Some(_)) => knockout::bracket(entrants.len(), matches),
            (Format::Swiss, Some(last)) => {
                let number = round.unwrap_or(last.round).clamp(1, last.round);
                let of_round = matches.iter().filter(|each| each.round == number);
                let matches = of_round.map(|each| each.summary(self.format)).collect();
                Draw {
                    round_count,
                    rounds_drawn: last.round,
                    rounds: vec![Round { number, matches }],
                    third_place: None,
                }
            }
            _ => Draw { round_count, ..Draw::default() },
        }
    }
}

/// Neighbours in the list come first, then those two apart and so on, so that all entrants get
/// through their games at one pace.
fn all_pairs(entrants: &[Entrant], meet: fn(&Entrant, &Entrant) -> bool) -> Vec<Pairing> {
    (1..entrants.len())
        .flat_map(|apart| entrants.iter().zip(&entrants[apart..]))
        .filter(|(first, second)| meet(first, second))
        .map(|(first, second)| (first.id, Some(second.id)))
        .collect()
}
