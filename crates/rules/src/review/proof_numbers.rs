//! The proof and disproof numbers of the solver, and their arithmetic.

/// The work that is thought to be left. A zero is no estimate: it says that the work is done.
#[derive(Clone, Copy)]
pub struct ProofNumbers {
    pub to_prove: u64,
    pub to_disprove: u64,
}

/// More than any estimate, with room for sums.
const NEVER: u64 = u64::MAX / 64;

impl ProofNumbers {
    pub const PROVED: Self = Self { to_prove: 0, to_disprove: NEVER };
    pub const DISPROVED: Self = Self { to_prove: NEVER, to_disprove: 0 };
    pub const UNLIMITED: Self = Self { to_prove: NEVER, to_disprove: NEVER };

    pub fn answer(self) -> Option<bool> {
        (self.to_prove == 0 || self.to_disprove == 0).then_some(self.to_prove == 0)
    }

    /// For a move: it must work against every reply.
    pub fn of_all(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::PROVED, |all, part| Self {
            to_prove: (all.to_prove + part.to_prove).min(NEVER),
            to_disprove: all.to_disprove.min(part.to_disprove),
        })
    }

    /// For a position: one move is enough.
    pub fn of_any(parts: impl Iterator<Item = Self>) -> Self {
        Self::of_all(parts.map(Self::swapped)).swapped()
    }

    pub fn swapped(self) -> Self {
        Self { to_prove: self.to_disprove, to_disprove: self.to_prove }
    }

    /// Of parts that must all be proved: the one that is nearest to being disproved, and the limit
    /// at which to stop working on it.
    pub fn weakest(parts: &[Self], limit: Self) -> (usize, Self) {
        let by_work = |skipped: Option<usize>| {
            let others = (0..parts.len()).filter(|&index| Some(index) != skipped);
            others.min_by_key(|&index| parts[index].to_disprove)
        };
        let weakest = by_work(None).unwrap_or(0);
        let next_weakest = by_work(Some(weakest)).map_or(NEVER, |index| parts[index].to_disprove);
        let all = Self::of_all(parts.iter().copied());
        let limit = Self {
            to_prove: limit.to_prove - all.to_prove + parts[weakest].to_prove,
            // Going well past the next saves changing back and forth.
            to_disprove: limit.to_disprove.min(2 * next_weakest),
        };
        (weakest, limit)
    }
}
