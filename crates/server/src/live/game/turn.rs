//! The timing of a live turn: the pace, the players' clock, and the grace for one who has lost their
//! connection. It is pure: the caller passes in the time, and the [`Match`] holds the moves.

use std::time::Duration;

use kob_protocol::{Away, ErrorCode};
use kob_rules::{Direction, Match, PerSeat, Seat};
use tokio::time::Instant;

use crate::common::Timings;

pub struct TurnClock {
    pace: Duration,
    time_per_move: Duration,
    grace: Duration,
    silence: Duration,
    probe: Duration,
    /// Only a person has a clock. A bot has a budget, which the runner enforces.
    by_hand: PerSeat<bool>,
    opens_at: Instant,
    /// The deadline, if nobody is away.
    due: Instant,
    /// For a player who is away: when their grace ends, or ended.
    away_until: PerSeat<Option<Instant>>,
    grace_used: PerSeat<bool>,
    probes: PerSeat<Probe>,
}

/// A connection that died late in a turn looks just like a slow player. So whoever misses a deadline
/// with their grace unused is pinged, and loses only if they answer.
#[derive(Clone, Copy, Default, PartialEq)]
enum Probe {
    #[default]
    Unsent,
    SentAt(Instant),
    Answered,
}

impl TurnClock {
    pub fn new(timings: &Timings, by_hand: PerSeat<bool>, opens_at: Instant) -> Self {
        Self {
            pace: timings.turn_pace,
            time_per_move: timings.turn_clock,
            grace: timings.grace,
            silence: timings.player_silence,
            probe: timings.player_probe,
            by_hand,
            opens_at,
            due: opens_at + timings.turn_clock,
            away_until: PerSeat::default(),
            grace_used: PerSeat::default(),
            probes: PerSeat::default(),
        }
    }

    /// For a game that has a new host. Its people are away, and that does not use up their grace.
    pub fn resumed(timings: &Timings, by_hand: PerSeat<bool>, now: Instant) -> Self {
        let away_until = by_hand.map(|by_hand| by_hand.then_some(now + timings.grace));
        Self { away_until, ..Self::new(timings, by_hand, now) }
    }

    /// Starts the next turn. The time that it took to save the last is not taken from the players.
    pub fn open_turn(&mut self, played_at: Instant, shown_at: Instant) {
        self.opens_at = played_at;
        self.due = shown_at + self.time_per_move;
        self.probes = PerSeat::default();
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
        let probe_ends = Seat::BOTH.into_iter().filter_map(|seat| match self.probes[seat] {
            Probe::SentAt(moment) => Some(moment + self.probe),
            Probe::Unsent | Probe::Answered => None,
        });
        let moments = [self.opens_at + self.pace, self.deadline()].into_iter().chain(probe_ends);
        moments.filter(|&moment| now < moment).min()
    }

    /// Takes note of when a player was last seen looking. Returns whether they have come or gone.
    pub fn set_seen(&mut self, seat: Seat, seen_at: Option<Instant>, now: Instant) -> bool {
        let mut is_present = seen_at.is_some_and(|moment| now - moment < self.silence);
        if let Probe::SentAt(sent_at) = self.probes[seat] {
            if seen_at.is_some_and(|moment| moment >= sent_at) {
                self.probes[seat] = Probe::Answered;
            } else if now >= sent_at + self.probe {
                is_present = false;
            }
        }
        self.set_present(seat, is_present, now)
    }

    /// Returns whether the player must be pinged now.
    pub fn begin_probe(&mut self, game: &Match, seat: Seat, now: Instant) -> bool {
        let is_due = self.probes[seat] == Probe::Unsent && self.may_have_dropped(game, seat, now);
        if is_due {
            self.probes[seat] = Probe::SentAt(now);
        }
        is_due
    }

    fn may_have_dropped(&self, game: &Match, seat: Seat, now: Instant) -> bool {
        let has_grace_left = !self.grace_used[seat] && self.away_until[seat].is_none();
        self.by_hand[seat]
            && has_grace_left
            && self.probes[seat] != Probe::Answered
            && self.is_out_of_time(game, seat, now)
    }

    fn set_present(&mut self, seat: Seat, present: bool, now: Instant) -> bool {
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
                    self.probes = PerSeat::default();
                }
            }
            _ => return false,
        }
        true
    }

    /// Passes a person's move to the game, if it is their first in this turn and is in time.
    pub fn steer(
        &mut self,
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
        if self.may_have_dropped(game, seat, now) {
            // It has come before the answer to the probe, so the connection held it up.
            self.grace_used[seat] = true;
        } else if now >= self.deadline() {
            return Err(ErrorCode::WrongTurn);
        }
        game.choose(seat, Ok(direction));
        Ok(())
    }

    /// Who is out of time. `None` while the turn must wait for the pace, for a bot, or for a probe.
    pub fn judge(&self, game: &Match, now: Instant) -> Option<PerSeat<bool>> {
        let holds_up_the_turn = |seat| {
            let is_thinking = !self.by_hand[seat] && game.awaits(seat);
            is_thinking || self.may_have_dropped(game, seat, now)
        };
        if now < self.opens_at + self.pace || Seat::BOTH.into_iter().any(holds_up_the_turn) {
            return None;
        }
        Some(PerSeat::from_fn(|seat| self.is_out_of_time(game, seat, now)))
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
mod tests;
