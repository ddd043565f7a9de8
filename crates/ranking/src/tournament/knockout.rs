//! Single elimination, with byes for the top seeds and a match for third place.

use std::collections::HashMap;

use kob_protocol::{Draw, EntrantId, Format::Knockout, MatchSummary, Round};

use super::{Entrant, Match, Pairing};

/// How many further pairs of games a tie gets, before the higher seed goes on.
pub const MOST_EXTRA_PAIRS: i32 = 5;

pub fn rounds(entrants: usize) -> i32 {
    entrants.next_power_of_two().ilog2() as i32
}

/// With three entrants, only one loses a semi-final.
pub fn has_third_place(entrants: usize) -> bool {
    entrants >= 4
}

/// In the last round, the match for third place comes before the final.
pub fn next_round(entrants: &[Entrant], played: &[Match]) -> Vec<Pairing> {
    let Some(last) = played.last() else { return first_round(entrants) };
    let previous = of_round(played, last.round);
    let seeds: HashMap<_, _> = entrants.iter().map(|entrant| entrant.id).zip(0..).collect();
    let pair = |two: &[EntrantId]| {
        let mut two = two.to_vec();
        two.sort_by_key(|id| seeds.get(id));
        (two[0], two.get(1).copied())
    };

    let mut pairings = Vec::new();
    if previous.len() == 2 && has_third_place(entrants.len()) {
        let losers: Vec<_> = previous.iter().filter_map(|each| each.loser(Knockout)).collect();
        pairings.extend(losers.chunks(2).map(pair));
    }
    let winners: Vec<_> = previous.iter().filter_map(|each| each.winner(Knockout)).collect();
    pairings.extend(winners.chunks(2).map(pair));
    pairings
}

/// The first seed meets the last, and the top two can meet only in the final. The bracket has a
/// power of two of places, and whoever faces an empty one has a bye.
fn first_round(entrants: &[Entrant]) -> Vec<Pairing> {
    let mut places = vec![0];
    while places.len() < entrants.len() {
        let last = 2 * places.len() - 1;
        places = places.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let pair =
        |two: &[usize]| (entrants[two[0]].id, entrants.get(two[1]).map(|entrant| entrant.id));
    places.chunks_exact(2).map(pair).collect()
}

fn of_round(matches: &[Match], round: i32) -> &[Match] {
    let start = matches.partition_point(|each| each.round < round);
    let end = matches.partition_point(|each| each.round <= round);
    &matches[start..end]
}

/// Every place of the bracket, with whoever is known to have reached it.
pub fn bracket(entrants: usize, matches: &[Match]) -> Draw {
    let round_count = rounds(entrants);
    let rounds_drawn = matches.last().map_or(0, |last| last.round);
    let mut draw = Draw { round_count, rounds_drawn, ..Draw::default() };
    for number in 1..=round_count {
        let mut drawn: Vec<_> =
            of_round(matches, number).iter().map(|each| each.summary(Knockout)).collect();
        let previous = draw.rounds.last().map_or(&[][..], |round| &round.matches);
        if number == round_count && has_third_place(entrants) {
            let losers: Vec<_> =
                of_round(matches, number - 1).iter().map(|each| each.loser(Knockout)).collect();
            let awaited =
                MatchSummary { sides: losers.try_into().unwrap_or_default(), ..Default::default() };
            draw.third_place = Some(if drawn.is_empty() { awaited } else { drawn.remove(0) });
        }
        if drawn.is_empty() {
            let awaited = |two: &[MatchSummary]| MatchSummary {
                sides: [two[0].winner, two[1].winner],
                ..Default::default()
            };
            drawn = previous.chunks_exact(2).map(awaited).collect();
        }
        draw.rounds.push(Round { number, matches: drawn });
    }
    draw
}

/// How far each entrant that has lost a match got. Higher is further.
pub fn exits(entrants: usize, matches: &[Match]) -> HashMap<EntrantId, i32> {
    let mut exits = HashMap::new();
    for each in matches {
        let Some((winner, loser)) = each.winner(Knockout).zip(each.loser(Knockout)) else {
            continue;
        };
        let is_for_third_place = each.round == rounds(entrants) && exits.contains_key(&loser);
        if is_for_third_place {
            // Between the semi-finals and the final.
            exits.insert(winner, 2 * each.round - 1);
        } else {
            exits.insert(loser, 2 * each.round);
        }
    }
    exits
}
