//! The timing of a live turn: the pace, the players' clock, and the grace for one who has lost their
//! connection. It is pure: the caller passes in the time, and the [`Match`] holds the moves.

use std::time::Duration;

use kob_protocol::{Away, ErrorCode};
use kob_rules::{Direction, Match, PerSeat, Reason, Seat};
use tokio::time::Instant;

use crate::common::Timings;

pub struct TurnClock {
    pace: Duration,
    time_per_move: Duration,
    grace: Duration,
    /// Only a person has a clock. A bot has a budget, which the runner enforces.
    by_hand: PerSeat<bool>,
    opens_at: Instant,
    /// The deadline, if nobody is away.
    due: Instant,
    /// For a player who is away: when their grace ends, or ended.
    away_until: PerSeat<Option<Instant>>,
    grace_used: PerSeat<bool>,
}

impl TurnClock {
    pub fn new(timings: &Timings, by_hand: PerSeat<bool>, opens_at: Instant) -> Self {
        Self {
            pace: timings.turn_pace,
            time_per_move: timings.turn_clock,
            grace: timings.grace,
            by_hand,
            opens_at,
            due: opens_at + timings.turn_clock,
            away_until: PerSeat::default(),
            grace_used: PerSeat::default(),
        }
    }

    /// When this turn began. It is in the future during the countdown.
    pub fn opens_at(&self) -> Instant {
        self.opens_at
    }

    /// While a player is in their grace, the clock waits for both. The deadline does not depend on
    /// who has moved, since even that is secret.
    pub fn deadline(&self) -> Instant {
        [self.away_until.a, self.away_until.b].into_iter().flatten().fold(self.due, Instant::max)
    }

    /// The milliseconds of grace that each absent player has left.
    pub fn away(&self, now: Instant) -> Away {
        self.away_until.map(|until| until.map(|until| (until - now).as_millis() as u64))
    }

    /// The next moment at which the turn could end without anyone doing anything.
    pub fn next_wakeup(&self, now: Instant) -> Option<Instant> {
        [self.opens_at + self.pace, self.deadline()].into_iter().find(|&moment| now < moment)
    }

    /// Returns whether that is a change.
    pub fn set_present(&mut self, seat: Seat, present: bool, now: Instant) -> bool {
        match (self.away_until[seat], present) {
            (None, false) if self.by_hand[seat] => {
                let grace = if self.grace_used[seat] { Duration::ZERO } else { self.grace };
                self.grace_used[seat] = true;
                self.away_until[seat] = Some(now + grace);
            }
            (Some(until), true) => {
                self.away_until[seat] = None;
                if now < until {
                    self.due = self.due.max(now + self.time_per_move);
                }
            }
            _ => return false,
        }
        true
    }

    /// Passes a person's move to the game, if it is their first in this turn and is in time.
    pub fn steer(
        &self,
        game: &mut Match,
        seat: Seat,
        direction: Direction,
        now: Instant,
    ) -> Result<(), ErrorCode> {
        if !self.by_hand[seat] {
            return Err(ErrorCode::NotYourMove);
        }
        if game.choice(seat).is_some() {
            return Err(ErrorCode::AlreadyMoved);
        }
        if now >= self.deadline() {
            return Err(ErrorCode::WrongTurn);
        }
        game.choose(seat, Ok(direction));
        Ok(())
    }

    /// Once the pace allows it and the bots have answered, forfeits whoever is out of time and lets
    /// the game play the turn. If the snakes moved, it gives their moves and starts the next turn.
    pub fn play_turn_if_due(
        &mut self,
        game: &mut Match,
        now: Instant,
    ) -> Option<PerSeat<Direction>> {
        let is_thinking = |seat| !self.by_hand[seat] && game.awaits(seat);
        if now < self.opens_at + self.pace || Seat::BOTH.into_iter().any(is_thinking) {
            return None;
        }
        // Both are judged first, because one seat's forfeit would change the answer for the other.
        let out_of_time = PerSeat::from_fn(|seat| self.is_out_of_time(game, seat, now));
        for seat in Seat::BOTH {
            if out_of_time[seat] {
                game.choose(seat, Err(Reason::Timeout));
            }
        }
        let moves = game.play_turn()?;
        self.opens_at = now;
        self.due = now + self.time_per_move;
        Some(moves)
    }

    /// A player who only waited out the other's grace is not out of time.
    fn is_out_of_time(&self, game: &Match, seat: Seat, now: Instant) -> bool {
        let other = seat.other();
        let was_kept_waiting = self.away_until[seat].is_none()
            && game.awaits(other)
            && self.away_until[other].is_some_and(|until| until > self.due);
        game.awaits(seat) && now >= self.deadline() && !was_kept_waiting
    }
}

#[cfg(test)]
mod tests {
    use kob_rules::{Budget, Loser, Seed, WallCount};

    use super::*;

    /// A first turn with the default timings. Times are milliseconds from its start.
    struct Turn {
        clock: TurnClock,
        game: Match,
        start: Instant,
    }

    impl Turn {
        fn new(by_hand: PerSeat<bool>) -> Self {
            let start = Instant::now();
            let clock = TurnClock::new(&Timings::default(), by_hand, start);
            let game = Match::new(Seed::default(), WallCount::NONE, Budget::STANDARD);
            Self { clock, game, start }
        }

        fn of_two_people() -> Self {
            Self::new(PerSeat::new(true, true))
        }

        fn at(&self, ms: u64) -> Instant {
            self.start + Duration::from_millis(ms)
        }

        fn steer(&mut self, seat: Seat, ms: u64) -> Result<(), ErrorCode> {
            let now = self.at(ms);
            self.clock.steer(&mut self.game, seat, Direction::Up, now)
        }

        fn set_present(&mut self, seat: Seat, present: bool, ms: u64) {
            self.clock.set_present(seat, present, self.at(ms));
        }

        fn is_played_at(&mut self, ms: u64) -> bool {
            let now = self.at(ms);
            self.clock.play_turn_if_due(&mut self.game, now).is_some()
        }

        fn loser_at(&mut self, ms: u64) -> Option<Loser> {
            assert!(!self.is_played_at(ms));
            self.game.outcome()?.loser
        }
    }

    #[test]
    fn a_turn_lasts_at_least_200_ms() {
        let mut turn = Turn::of_two_people();
        turn.steer(Seat::A, 1).unwrap();
        turn.steer(Seat::B, 1).unwrap();
        assert!(!turn.is_played_at(199));
        assert!(turn.is_played_at(200));
        assert_eq!(turn.clock.deadline(), turn.at(5200));
    }

    #[test]
    fn whoever_has_not_moved_in_five_seconds_forfeits() {
        assert_eq!(Turn::of_two_people().loser_at(5000), Some(Loser::Both));

        let mut turn = Turn::of_two_people();
        turn.steer(Seat::A, 4999).unwrap();
        assert_eq!(turn.steer(Seat::B, 5000), Err(ErrorCode::WrongTurn));
        assert_eq!(turn.loser_at(4999), None);
        assert_eq!(turn.loser_at(5000), Some(Loser::B));
    }

    #[test]
    fn grace_lasts_twenty_seconds_and_costs_the_other_player_nothing() {
        for absent in Seat::BOTH {
            let mut turn = Turn::of_two_people();
            turn.set_present(absent, false, 1000);
            assert_eq!(turn.loser_at(20_999), None);
            assert_eq!(turn.loser_at(21_000), Some(Loser::only(absent)));
        }
    }

    #[test]
    fn grace_is_given_once() {
        let mut turn = Turn::of_two_people();
        turn.set_present(Seat::A, false, 1000);
        turn.set_present(Seat::A, true, 9000);
        assert_eq!(turn.clock.deadline(), turn.at(14_000));
        turn.set_present(Seat::A, false, 10_000);
        turn.set_present(Seat::A, true, 11_000);
        assert_eq!(turn.clock.deadline(), turn.at(14_000));
    }

    #[test]
    fn a_slow_runner_costs_nobody_their_clock() {
        let mut turn = Turn::new(PerSeat::new(true, false));
        turn.steer(Seat::A, 100).unwrap();
        assert_eq!(turn.loser_at(60_000), None);
        turn.game.choose(Seat::B, Ok(Direction::Down));
        assert!(turn.is_played_at(60_000));
    }

    #[test]
    fn a_person_moves_once_in_a_turn_and_never_for_their_bot() {
        let mut turn = Turn::new(PerSeat::new(true, false));
        turn.steer(Seat::A, 100).unwrap();
        assert_eq!(turn.steer(Seat::A, 101), Err(ErrorCode::AlreadyMoved));
        assert_eq!(turn.steer(Seat::B, 101), Err(ErrorCode::NotYourMove));
    }
}
