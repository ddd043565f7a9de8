//! Swiss rounds: entrants with like scores meet, and no two meet twice.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use kob_protocol::{EntrantId, Format::Swiss};

use super::{Entrant, Match, Pairing, knockout};

/// By default, as many as leave one entrant unbeaten. Past half as many rounds as entrants, there
/// may be no way to pair them all anew.
pub fn rounds(entrants: usize, asked: Option<i32>) -> i32 {
    let most = if entrants < 2 { 0 } else { entrants.div_ceil(2) as i32 };
    asked.unwrap_or(knockout::rounds(entrants)).min(most)
}

/// Each entrant's score in half points: 2 for a match won or a bye, and 1 for a match drawn.
pub struct Scores(HashMap<EntrantId, i32>);

impl Scores {
    pub fn after(matches: &[Match]) -> Self {
        let mut scores = HashMap::new();
        for each in matches.iter().filter(|each| each.is_over()) {
            match each.winner(Swiss) {
                Some(winner) => *scores.entry(winner).or_default() += 2,
                None => each.sides().for_each(|side| *scores.entry(side).or_default() += 1),
            }
        }
        Self(scores)
    }

    pub fn of(&self, entrant: EntrantId) -> i32 {
        self.0.get(&entrant).copied().unwrap_or_default()
    }

    /// The sum of each entrant's opponents' scores. A bye counts as an opponent with the entrant's
    /// own score, so that it costs nothing in a tie.
    pub fn buchholz(&self, matches: &[Match]) -> Self {
        let mut sums = HashMap::new();
        for each in matches.iter().filter(|each| each.is_over()) {
            *sums.entry(each.first).or_default() += self.of(each.second.unwrap_or(each.first));
            if let Some(second) = each.second {
                *sums.entry(second).or_default() += self.of(each.first);
            }
        }
        Self(sums)
    }
}

/// The leaders' matches come first. It is empty if removals have left no way to pair everyone anew.
pub fn next_round(entrants: &[Entrant], played: &[Match]) -> Vec<Pairing> {
    let scores = Scores::after(played);
    let present = entrants.iter().filter(|entrant| !entrant.is_removed);
    let mut ranked: Vec<_> = present.map(|entrant| entrant.id).collect();
    ranked.sort_by_key(|&id| Reverse(scores.of(id)));
    let history = History(played.iter().map(|each| (each.first, each.second)).collect());
    if ranked.len() < 2 {
        return Vec::new();
    }
    if ranked.len().is_multiple_of(2) {
        return pair_all(&ranked, &scores, &history).unwrap_or_default();
    }
    // The bye goes to the lowest who has had none, unless the rest then cannot be paired.
    let mut candidates = ranked.iter().rev().filter(|&&id| !history.0.contains(&(id, None)));
    let with_bye = |&bye: &EntrantId| {
        let rest: Vec<_> = ranked.iter().copied().filter(|&id| id != bye).collect();
        let mut pairings = pair_all(&rest, &scores, &history)?;
        pairings.push((bye, None));
        Some(pairings)
    };
    candidates.find_map(with_bye).unwrap_or_default()
}

struct History(HashSet<Pairing>);

impl History {
    fn have_met(&self, one: EntrantId, other: EntrantId) -> bool {
        self.0.contains(&(one, Some(other))) || self.0.contains(&(other, Some(one)))
    }
}

/// Within each score, the top half meets the bottom half. Whoever is left over meets the next score.
fn pair_all(ranked: &[EntrantId], scores: &Scores, history: &History) -> Option<Vec<Pairing>> {
    let mut pairs = Vec::new();
    let mut unpaired: Vec<EntrantId> = Vec::new();
    for group in ranked.chunk_by(|&one, &other| scores.of(one) == scores.of(other)) {
        let mut group = group.to_vec();
        unpaired.retain(|&from_above| {
            let found = group.iter().position(|&other| !history.have_met(from_above, other));
            pairs.extend(found.map(|index| (from_above, group.remove(index))));
            found.is_none()
        });
        while !group.is_empty() {
            let top = group.remove(0);
            let middle = group.len().saturating_sub(1) / 2;
            let mut choices = (middle..group.len()).chain((0..middle).rev());
            match choices.find(|&index| !history.have_met(top, group[index])) {
                Some(index) => pairs.push((top, group.remove(index))),
                None => unpaired.push(top),
            }
        }
    }
    for two in unpaired.chunks_exact(2) {
        swap_in(two[0], two[1], &mut pairs, history)?;
    }
    Some(pairs.into_iter().map(|(first, second)| (first, Some(second))).collect())
}

/// Two who are left over have met. This splits the lowest pair that gives each a new opponent. There
/// is one as long as everyone has yet to meet half of the field.
fn swap_in(
    one: EntrantId,
    other: EntrantId,
    pairs: &mut Vec<(EntrantId, EntrantId)>,
    history: &History,
) -> Option<()> {
    let (index, for_one, for_other) = (0..pairs.len())
        .rev()
        .flat_map(|index| {
            [(index, pairs[index].0, pairs[index].1), (index, pairs[index].1, pairs[index].0)]
        })
        .find(|&(_, for_one, for_other)| {
            !history.have_met(one, for_one) && !history.have_met(other, for_other)
        })?;
    pairs[index] = (for_one, one);
    pairs.push((for_other, other));
    Some(())
}
