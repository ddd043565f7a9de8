//! Territory for snakes that can bide their time.

use crate::{CellSet, Measured, PerSeat, Position, Seat};

impl Position {
    /// The cells that each snake can be first to enter within `turns` turns.
    ///
    /// In [`Self::territory`] a snake must hurry on, so it never gets a cell that a tail leaves after
    /// it has passed. Here it can wait for one, but only while it has cells to spend the turns on.
    pub fn reach(&self, turns: usize) -> Measured<PerSeat<CellSet>> {
        if self.head(Seat::A).is_even() == self.head(Seat::B).is_even() {
            self.contested_reach(turns)
        } else {
            self.alternating_reach(turns)
        }
    }

    /// With both heads on one colour, as on an imported map, a cell that both enter at once is nobody's.
    fn contested_reach(&self, turns: usize) -> Measured<PerSeat<CellSet>> {
        let mut fronts = PerSeat::from_fn(|seat| CellSet::of(self.head(seat)));
        let mut owned = PerSeat::<CellSet>::default();
        let mut open = self.free();
        let mut steps = 0;
        while steps < turns && !(fronts.a | fronts.b).is_empty() {
            steps += 1;
            let reached = fronts.map(|front| front.inner_neighbours() & open);
            open =
                (open - reached.a - reached.b) | self.vacated_on(usize::from(self.turn()) + steps);
            for seat in Seat::BOTH {
                if !fronts[seat].is_empty() {
                    owned[seat] = owned[seat] | (reached[seat] - reached[seat.other()]);
                    let front = owned[seat] - fronts[seat];
                    let has_enough = front.len() as usize >= steps.div_ceil(2);
                    fronts[seat] = if has_enough { front } else { CellSet::EMPTY };
                }
            }
        }
        // Each of its steps does the work of two.
        Measured { value: owned, steps: 2 * steps as u32 }
    }

    /// From the usual starts, the heads are on opposite colours on every turn, so they spread as one set, and a cell's colour
    /// and step tell whose it is.
    fn alternating_reach(&self, turns: usize) -> Measured<PerSeat<CellSet>> {
        let a_is_even = self.head(Seat::A).is_even();
        // The colour that A is on after this step.
        let mut colour = if a_is_even { CellSet::EVEN } else { CellSet::BOARD - CellSet::EVEN };
        // The cells of this step and of every second one before it, and those of the other steps.
        let mut latest = CellSet::EMPTY;
        let mut others = CellSet::EMPTY;
        // How many of those each snake had when they were last counted, for even steps and odd ones.
        let mut counted = [PerSeat::new(0, 0); 2];
        let mut is_alive = PerSeat::new(true, true);
        let mut front = CellSet::of(self.head(Seat::A)) | CellSet::of(self.head(Seat::B));
        let mut open = self.free();
        let mut steps = 0;
        while steps < turns && (is_alive.a || is_alive.b) {
            steps += 1;
            colour = colour ^ CellSet::BOARD;
            let gained = front.inner_neighbours() & open;
            open = (open ^ gained) | self.vacated_on(usize::from(self.turn()) + steps);
            (latest, others) = (others | gained, latest);
            front = latest;

            // Each turn on this colour has taken a cell. Counting is slow, and the counts only grow.
            let needed = steps.div_ceil(2) as u32;
            let counted = &mut counted[steps % 2];
            if counted.a < needed || counted.b < needed || !(is_alive.a && is_alive.b) {
                let cells = PerSeat::new(latest & colour, latest - colour);
                *counted = cells.map(CellSet::len);
                for seat in Seat::BOTH {
                    is_alive[seat] &= counted[seat] >= needed;
                    if !is_alive[seat] {
                        front = front - cells[seat];
                    }
                }
            }
        }
        let of_a = (latest & colour) | (others - colour);
        Measured { value: PerSeat::new(of_a, (latest | others) ^ of_a), steps: steps as u32 }
    }
}
