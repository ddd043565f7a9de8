//! The games between two entrants, taken together.

use std::cmp::Ordering;

use kob_protocol::{EntrantId, Format, MatchSummary, Results};

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// Its place in the order of play, which is also the order in which results are revealed.
    pub number: i32,
    /// From 1. A format without rounds has all of its matches in the first.
    pub round: i32,
    /// In a knockout, the higher seed.
    pub first: EntrantId,
    /// `None` for a bye.
    pub second: Option<EntrantId>,
    /// How many it needs. A tie in a knockout adds to it.
    pub games: i32,
    /// The first entrant's, so far.
    pub results: Results,
    /// Who won because the other was removed.
    pub walkover: Option<EntrantId>,
}

impl Match {
    pub fn is_bye(&self) -> bool {
        self.second.is_none()
    }

    pub fn games_left(&self) -> i32 {
        if self.walkover.is_some() { 0 } else { self.games - self.results.games() }
    }

    pub fn is_over(&self) -> bool {
        self.games_left() == 0
    }

    pub fn sides(&self) -> impl Iterator<Item = EntrantId> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    /// `None` until it is over, and for a draw. A knockout has none: the higher seed goes on.
    pub fn winner(&self, format: Format) -> Option<EntrantId> {
        if !self.is_over() || self.walkover.is_some() {
            return self.walkover;
        }
        match self.results.wins.cmp(&self.results.losses) {
            Ordering::Greater => Some(self.first),
            Ordering::Less => self.second,
            Ordering::Equal => (self.is_bye() || format == Format::Knockout).then_some(self.first),
        }
    }

    pub fn loser(&self, format: Format) -> Option<EntrantId> {
        let winner = self.winner(format)?;
        self.sides().find(|&side| side != winner)
    }

    /// If `removed` is in it and it is not over, the other entrant wins it.
    pub fn forfeit(&mut self, removed: EntrantId) {
        if !self.is_over() && self.sides().any(|side| side == removed) {
            self.walkover = self.sides().find(|&side| side != removed);
        }
    }

    pub fn summary(&self, format: Format) -> MatchSummary {
        let was_played = self.is_over() && !self.is_bye() && self.walkover.is_none();
        MatchSummary {
            number: Some(self.number),
            sides: [Some(self.first), self.second],
            is_bye: self.is_bye(),
            points: was_played.then(|| [self.results.points(), self.results.opposite().points()]),
            winner: self.winner(format),
        }
    }
}

/// What someone knows who has learnt only the results of the matches before `number`. The rest of
/// that round look unplayed. Later rounds are left out, since who is in them gives results away.
pub fn as_known_before(number: i32, matches: &[Match], games_per_pairing: i32) -> Vec<Match> {
    let is_unknown = |each: &Match| each.number >= number && !each.is_bye();
    let last_round =
        matches.iter().find(|each| is_unknown(each)).map_or(i32::MAX, |each| each.round);
    let as_known = |each: &Match| match is_unknown(each) {
        true => {
            Match { games: games_per_pairing, results: Results::default(), walkover: None, ..*each }
        }
        false => each.clone(),
    };
    matches.iter().filter(|each| each.round <= last_round).map(as_known).collect()
}
