//! The order and the pace of a tournament's show.

use kob_protocol::{Draw, Results, ShowMove, ShowStage};
use kob_rules::GameResult;

use super::Match;

/// For the room to look at the map, and for every screen to have heard that the game is on.
const LEAD_IN_MS: u32 = 2000;
const TURN_MS: u32 = 280;
const SLOW_TURNS: usize = 6;
/// Each slow turn takes this much longer than the one before.
const SLOWING_MS: u32 = 140;
/// A screen has room for this many rounds of a bracket.
const ROUNDS_ON_SCREEN: i32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShowPosition {
    /// The current match is the first from this number on that is no bye.
    pub number: i32,
    pub stage: ShowStage,
}

impl ShowPosition {
    pub fn current(self, matches: &[Match]) -> Option<&Match> {
        matches.iter().find(|each| each.number >= self.number && !each.is_bye())
    }

    /// The number of the first match whose result the show has not reached.
    pub fn first_unseen(self) -> i32 {
        match self.stage {
            ShowStage::Overview | ShowStage::Introduction | ShowStage::Game => self.number,
            ShowStage::Score => self.number + 1,
            ShowStage::Podium => i32::MAX,
        }
    }

    /// `None` if that needs a match which has not been played yet.
    pub fn moved(self, how: ShowMove, matches: &[Match]) -> Option<Self> {
        match how {
            ShowMove::Next => self.next(matches),
            ShowMove::Back => Some(self.back(matches)),
            ShowMove::NextRound => self.next_round(matches),
            ShowMove::Start => Some(Self::default()),
        }
    }

    fn next(self, matches: &[Match]) -> Option<Self> {
        let Some(current) = self.current(matches) else {
            return Self::after(matches.last()?, matches);
        };
        let stage = match self.stage {
            ShowStage::Overview => ShowStage::Introduction,
            _ if !current.is_over() => return None,
            ShowStage::Introduction if current.walkover.is_none() => ShowStage::Game,
            ShowStage::Introduction | ShowStage::Game => ShowStage::Score,
            ShowStage::Score | ShowStage::Podium => return Self::after(current, matches),
        };
        Some(Self { number: current.number, stage })
    }

    fn back(self, matches: &[Match]) -> Self {
        let has_game = self.current(matches).is_some_and(|current| current.walkover.is_none());
        let stage = match self.stage {
            ShowStage::Score if has_game => ShowStage::Game,
            ShowStage::Score | ShowStage::Game => ShowStage::Introduction,
            ShowStage::Introduction => ShowStage::Overview,
            ShowStage::Overview | ShowStage::Podium => {
                let previous =
                    matches.iter().rfind(|each| each.number < self.number && !each.is_bye());
                return previous.map_or(Self::default(), |each| Self {
                    number: each.number,
                    stage: ShowStage::Score,
                });
            }
        };
        Self { stage, ..self }
    }

    fn next_round(self, matches: &[Match]) -> Option<Self> {
        let round = self.current(matches).or(matches.last())?.round;
        Self::after(matches.iter().rfind(|each| each.round == round)?, matches)
    }

    /// A round is drawn as the one before it ends. So if every match is over, so is the tournament.
    fn after(passed: &Match, matches: &[Match]) -> Option<Self> {
        let is_played = matches.iter().all(|each| each.number > passed.number || each.is_over());
        let overview = Self { number: passed.number + 1, stage: ShowStage::Overview };
        let stage = if overview.current(matches).is_some() {
            ShowStage::Overview
        } else {
            ShowStage::Podium
        };
        is_played.then_some(Self { stage, ..overview })
    }
}

/// The index of the win that put the series out of reach. For a tie, that of the last game.
pub fn deciding_game(results: &[GameResult]) -> usize {
    let mut so_far = Results::default();
    for (index, &result) in results.iter().enumerate() {
        so_far.add(result, 1);
        let lead = so_far.wins - so_far.losses;
        let games_left = results.len() - index - 1;
        if lead.unsigned_abs() as usize > games_left {
            let win = if lead > 0 { GameResult::Win } else { GameResult::Loss };
            return results[..=index].iter().rposition(|&each| each == win).unwrap_or(index);
        }
    }
    results.len().saturating_sub(1)
}

/// When the first turn begins, and then when each ends. The last few are slower and slower.
pub fn turn_times_ms(turns: usize) -> Vec<u32> {
    let mut times = vec![LEAD_IN_MS];
    for turn in 1..=turns {
        let slowness = (turn + SLOW_TURNS).saturating_sub(turns) as u32;
        times.push(times[turn - 1] + TURN_MS + SLOWING_MS * slowness);
    }
    times
}

/// Cuts a large bracket down to what fits a screen: the branch that has `current`.
pub fn bracket_around(mut draw: Draw, current: Option<&Match>) -> Draw {
    let round = current.map_or(draw.round_count, |current| current.round);
    let first = round.min(draw.round_count - ROUNDS_ON_SCREEN + 1).max(1);
    draw.rounds.retain(|round| (first..first + ROUNDS_ON_SCREEN).contains(&round.number));
    if draw.rounds.last().is_some_and(|last| last.number < draw.round_count) {
        draw.third_place = None;
        let mut width = 1 << (ROUNDS_ON_SCREEN - 1);
        let number = current.map(|current| current.number);
        let branch =
            draw.rounds[0].matches.iter().position(|each| each.number == number).unwrap_or(0)
                / width;
        for round in &mut draw.rounds {
            round.matches = round.matches.drain(..).skip(branch * width).take(width).collect();
            width /= 2;
        }
    }
    draw
}

#[cfg(test)]
mod tests {
    use GameResult::{Draw, Loss, Win};
    use kob_protocol::Format;

    use super::*;
    use crate::tournament::simulation::{field, plan, play, toss};

    #[test]
    fn the_deciding_game_is_the_win_after_which_the_other_cannot_catch_up() {
        assert_eq!(deciding_game(&[Win, Win]), 1);
        assert_eq!(deciding_game(&[Loss, Draw]), 0);
        assert_eq!(deciding_game(&[Win, Win, Win, Loss]), 2);
        assert_eq!(deciding_game(&[Win, Loss, Loss, Win, Loss, Loss]), 5);
        assert_eq!(deciding_game(&[Win, Loss]), 1);
    }

    #[test]
    fn only_the_last_turns_are_slow() {
        let lengths: Vec<_> = turn_times_ms(9).windows(2).map(|two| two[1] - two[0]).collect();
        assert_eq!(lengths, [280, 280, 280, 420, 560, 700, 840, 980, 1120]);
    }

    #[test]
    fn next_visits_every_match_and_back_retraces_it() {
        for format in [Format::Knockout, Format::Swiss, Format::RoundRobin] {
            let matches = play(plan(format), &field(13), toss(1));
            let mut trail = vec![ShowPosition::default()];
            while let Some(&last) = trail.last().filter(|last| last.stage != ShowStage::Podium) {
                trail.push(last.moved(ShowMove::Next, &matches).unwrap());
            }
            assert_eq!(trail.len(), 4 * matches.iter().filter(|each| !each.is_bye()).count() + 1);
            let screen = |position: ShowPosition| (position.current(&matches), position.stage);
            for two in trail.windows(2) {
                assert_eq!(screen(two[1].moved(ShowMove::Back, &matches).unwrap()), screen(two[0]));
            }
        }
    }

    #[test]
    fn the_show_waits_for_a_match_that_is_being_played() {
        let matches = plan(Format::Knockout).next_round(&field(4), &[]);
        let introduction = ShowPosition::default().moved(ShowMove::Next, &matches).unwrap();
        assert_eq!(introduction.moved(ShowMove::Next, &matches), None);
        assert_eq!(introduction.moved(ShowMove::NextRound, &matches), None);
        assert_eq!(ShowPosition::default().moved(ShowMove::Next, &[]), None);
    }

    #[test]
    fn the_part_of_a_large_bracket_on_screen_has_the_current_match() {
        let (plan, entrants) = (plan(Format::Knockout), field(100));
        let matches = play(plan, &entrants, toss(2));
        for current in &matches {
            let part = bracket_around(plan.draw(&entrants, &matches, None), Some(current));
            let widths: Vec<_> = part.rounds.iter().map(|round| round.matches.len()).collect();
            assert_eq!(widths, [8, 4, 2, 1]);
            let mut shown =
                part.rounds.iter().flat_map(|round| &round.matches).chain(&part.third_place);
            assert!(shown.any(|each| each.number == Some(current.number)));
        }
    }
}
