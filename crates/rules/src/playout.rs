//! Games of random safe moves.

use crate::{Dice, PerSeat, Position, Seat};

/// How one random continuation went, and the work that it took.
pub struct Sample {
    /// From -1 for a loss to 1 for a win.
    pub score: f64,
    pub turns: u32,
    pub flood_steps: u32,
}

impl Position {
    /// Plays up to `turns` turns of random safe moves. A snake with no safe move crashes.
    pub fn play_randomly(&mut self, turns: u32, dice: &mut Dice) {
        for _ in 0..turns {
            if self.loser().is_some() {
                break;
            }
            let (a_roll, b_roll) = dice.two_rolls();
            let a = self.safe_moves(Seat::A).pick(a_roll);
            let b = self.safe_moves(Seat::B).pick(b_roll);
            self.play(PerSeat::new(a, b));
        }
    }

    /// Plays on at random, then scores the result or, if there is none yet, the lead in territory
    /// as a share of all territory.
    pub fn sample(&self, seat: Seat, turns: u32, dice: &mut Dice) -> Sample {
        let mut end = self.clone();
        end.play_randomly(turns, dice);
        let turns = u32::from(end.turns_played() - self.turns_played());
        if let Some(loser) = end.loser() {
            return Sample { score: loser.result_for(seat).sign().into(), turns, flood_steps: 0 };
        }
        let territory = end.territory();
        let sizes = territory.value.map(|cells| f64::from(cells.len()));
        let score = (sizes[seat] - sizes[seat.other()]) / (sizes.a + sizes.b).max(1.0);
        Sample { score, turns, flood_steps: territory.steps }
    }
}
