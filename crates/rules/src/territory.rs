//! Which snake reaches each cell first.

use crate::{CellSet, Measured, PerSeat, Position, Seat};

impl Position {
    /// Both heads spread a cell a step, into free cells and those that tails have left by then.
    /// Only the last step's cells spread, and a cell that both reach at once is nobody's.
    pub fn territory(&self) -> Measured<PerSeat<CellSet>> {
        if self.head(Seat::A).is_even() == self.head(Seat::B).is_even() {
            self.contested_territory()
        } else {
            self.alternating_territory()
        }
    }

    /// From the usual starts, the two fronts are always on opposite colours of the checkerboard.
    /// They can then spread as one set, and a cell's colour and step tell whose it is.
    fn alternating_territory(&self) -> Measured<PerSeat<CellSet>> {
        let mut front = CellSet::of(self.head(Seat::A)) | CellSet::of(self.head(Seat::B));
        let mut open = self.free();
        let first = usize::from(self.turn());
        let mut turn = first;
        // The cells of the latest step and of every second one before it, and those of the others.
        let mut latest = CellSet::EMPTY;
        let mut others = CellSet::EMPTY;
        while !front.is_empty() {
            front = front.inner_neighbours() & open;
            (latest, others) = (others | front, latest);
            turn += 1;
            open = (open ^ front) | self.vacated_on(turn);
        }
        let ended_on_odd = (turn - first) % 2 == 1;
        let (on_odd_steps, on_even_steps) =
            if ended_on_odd { (latest, others) } else { (others, latest) };

        // The head on an even cell reaches even cells on even steps, and odd cells on odd steps.
        let of_even_head = (on_even_steps & CellSet::EVEN) | (on_odd_steps - CellSet::EVEN);
        let of_odd_head = (on_even_steps | on_odd_steps) ^ of_even_head;
        let even_seat = if self.head(Seat::A).is_even() { Seat::A } else { Seat::B };
        let value = PerSeat::seen_from(even_seat, of_even_head, of_odd_head);
        Measured { value, steps: (turn - first) as u32 }
    }

    /// With both heads on one colour, they can reach a cell on the same step, so each has a front.
    fn contested_territory(&self) -> Measured<PerSeat<CellSet>> {
        let mut fronts = PerSeat::from_fn(|seat| CellSet::of(self.head(seat)));
        let mut owned = PerSeat::<CellSet>::default();
        let mut open = self.free();
        let mut steps = 0;
        while !(fronts.a | fronts.b).is_empty() {
            let reached = fronts.map(|front| front.inner_neighbours() & open);
            fronts = PerSeat::new(reached.a - reached.b, reached.b - reached.a);
            owned = PerSeat::new(owned.a | fronts.a, owned.b | fronts.b);
            steps += 1;
            let vacated = self.vacated_on(usize::from(self.turn()) + steps as usize);
            open = (open - reached.a - reached.b) | vacated;
        }
        Measured { value: owned, steps }
    }
}
