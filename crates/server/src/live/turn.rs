//! The state of the turn being played: its choices, its clock, and grace for a player who is gone.
//! It reads no clock and sends nothing.

use std::time::Duration;

use kob_protocol::{Away, ErrorCode, TURN_CLOCK_MS, TURN_PACE_MS};
use kob_rules::{Direction, Outcome, PerSeat, Reason, Seat};
use tokio::time::Instant;

const CLOCK: Duration = Duration::from_millis(TURN_CLOCK_MS as u64);
const PACE: Duration = Duration::from_millis(TURN_PACE_MS as u64);
const GRACE: Duration = Duration::from_secs(20);

pub struct Turn {
    by_hand: PerSeat<bool>,
    choices: PerSeat<Option<Result<Direction, Reason>>>,
    pub opens_at: Instant,
    /// The deadline, were nobody away.
    due: Instant,
    /// For a player who is gone: when their grace ends, or ended.
    away_until: PerSeat<Option<Instant>>,
    grace_used: PerSeat<bool>,
}

pub enum Verdict {
    Play(PerSeat<Direction>),
    End(Outcome),
}

impl Turn {
    pub fn first(by_hand: PerSeat<bool>, opens_at: Instant) -> Self {
        let (choices, away_until, grace_used) = Default::default();
        Self { by_hand, choices, opens_at, due: opens_at + CLOCK, away_until, grace_used }
    }

    pub fn next(&mut self, now: Instant) {
        (self.choices, self.opens_at, self.due) = (PerSeat::default(), now, now + CLOCK);
    }

    /// While a player is in their grace the clock waits, for both. It does not depend on who has
    /// moved, since even that is secret.
    pub fn deadline(&self) -> Instant {
        [self.away_until.a, self.away_until.b].into_iter().flatten().fold(self.due, Instant::max)
    }

    pub fn away(&self, now: Instant) -> Away {
        self.away_until.map(|until| until.map(|until| (until - now).as_millis() as u64))
    }

    pub fn moved(&self, seat: Seat) -> Option<Direction> {
        self.choices[seat]?.ok().filter(|_| self.by_hand[seat])
    }

    /// Says whether this is news.
    pub fn set_present(&mut self, seat: Seat, present: bool, now: Instant) -> bool {
        match (self.away_until[seat], present) {
            (None, false) if self.by_hand[seat] => {
                let is_first_time = !std::mem::replace(&mut self.grace_used[seat], true);
                self.away_until[seat] = Some(if is_first_time { now + GRACE } else { now });
            }
            (Some(until), true) => {
                self.away_until[seat] = None;
                if now < until {
                    self.due = self.due.max(now + CLOCK);
                }
            }
            _ => return false,
        }
        true
    }

    pub fn steer(&mut self, seat: Seat, way: Direction, now: Instant) -> Result<(), ErrorCode> {
        match self.choices[seat] {
            _ if !self.by_hand[seat] => return Err(ErrorCode::NotYourMove),
            Some(Ok(_)) => return Err(ErrorCode::AlreadyMoved),
            None if now < self.deadline() => self.choices[seat] = Some(Ok(way)),
            _ => return Err(ErrorCode::WrongTurn),
        }
        Ok(())
    }

    pub fn bot_chose(&mut self, seat: Seat, choice: Result<Direction, Reason>) {
        self.choices[seat] = Some(choice);
    }

    /// The next moment at which time alone can bring a verdict.
    pub fn next_moment(&self, now: Instant) -> Option<Instant> {
        [self.opens_at + PACE, self.deadline()].into_iter().find(|&moment| now < moment)
    }

    pub fn verdict(&self, now: Instant) -> Option<Verdict> {
        let is_thinking = |seat| !self.by_hand[seat] && self.choices[seat].is_none();
        if now < self.opens_at + PACE || Seat::BOTH.into_iter().any(is_thinking) {
            return None;
        }
        let forfeit = |seat| match self.choices[seat] {
            Some(choice) => choice.err(),
            None => self.is_out_of_time(seat, now).then_some(Reason::Timeout),
        };
        let moves = self.choices.map(|choice| choice?.ok()).both();
        Outcome::of_forfeits(PerSeat::from_fn(forfeit))
            .map(Verdict::End)
            .or(moves.map(Verdict::Play))
    }

    /// A player who only waited out the other's grace is not out of time.
    fn is_out_of_time(&self, seat: Seat, now: Instant) -> bool {
        let other = seat.other();
        let kept_waiting = self.away_until[seat].is_none()
            && self.choices[other].is_none()
            && self.away_until[other].is_some_and(|until| until > self.due);
        now >= self.deadline() && !kept_waiting
    }
}

#[cfg(test)]
mod tests {
    use kob_rules::Loser;

    use super::*;

    fn two_people() -> (Turn, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        (Turn::first(PerSeat::new(true, true), start), move |ms| start + Duration::from_millis(ms))
    }

    fn loser(turn: &Turn, now: Instant) -> Option<Loser> {
        match turn.verdict(now)? {
            Verdict::End(outcome) => outcome.loser,
            Verdict::Play(_) => None,
        }
    }

    #[test]
    fn a_turn_lasts_at_least_200_ms() {
        let (mut turn, at) = two_people();
        Seat::BOTH.iter().for_each(|&seat| turn.steer(seat, Direction::Up, at(1)).unwrap());
        assert!(turn.verdict(at(199)).is_none());
        assert!(matches!(turn.verdict(at(200)), Some(Verdict::Play(_))));
    }

    #[test]
    fn whoever_has_not_moved_in_five_seconds_forfeits() {
        let (mut turn, at) = two_people();
        assert_eq!(loser(&turn, at(5000)), Some(Loser::Both));
        turn.steer(Seat::A, Direction::Up, at(4999)).unwrap();
        assert_eq!(turn.steer(Seat::B, Direction::Up, at(5000)), Err(ErrorCode::WrongTurn));
        assert_eq!(loser(&turn, at(4999)), None);
        assert_eq!(loser(&turn, at(5000)), Some(Loser::B));
    }

    #[test]
    fn grace_lasts_twenty_seconds_and_costs_the_other_player_nothing() {
        let (mut turn, at) = two_people();
        turn.set_present(Seat::A, false, at(1000));
        assert_eq!(loser(&turn, at(20_999)), None);
        assert_eq!(loser(&turn, at(21_000)), Some(Loser::A));
    }

    #[test]
    fn grace_is_given_once() {
        let (mut turn, at) = two_people();
        turn.set_present(Seat::A, false, at(1000));
        turn.set_present(Seat::A, true, at(9000));
        assert_eq!(turn.deadline(), at(14_000));
        turn.set_present(Seat::A, false, at(10_000));
        turn.set_present(Seat::A, true, at(11_000));
        assert_eq!(turn.deadline(), at(14_000));
    }

    #[test]
    fn a_slow_runner_costs_nobody_their_clock() {
        let (_, at) = two_people();
        let mut turn = Turn::first(PerSeat::new(true, false), at(0));
        turn.steer(Seat::A, Direction::Up, at(100)).unwrap();
        assert!(turn.verdict(at(60_000)).is_none());
        turn.bot_chose(Seat::B, Ok(Direction::Down));
        assert!(matches!(turn.verdict(at(60_000)), Some(Verdict::Play(_))));
    }
}
