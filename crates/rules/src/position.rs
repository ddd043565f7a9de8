use crate::{Cell, CellSet, Direction, Directions, Loser, Map, PerSeat, Seat, Snake};

/// Two growing snakes fill the inside of the board by turn 178, so no game lasts longer.
const MAX_TRAIL_LENGTH: usize = 180;

/// Whether the snakes grow on a turn. If not, their tails leave a cell.
#[inline]
pub const fn grows_on(turn: usize) -> bool {
    turn <= 10 || turn % 3 == 1
}

/// How many cells each tail has moved out of once `turns` turns are played.
#[inline]
pub(super) const fn cells_vacated_after(turns: usize) -> usize {
    let since_tenth = turns.saturating_sub(10);
    since_tenth - since_tenth / 3
}

/// A game after some number of turns. Playing a turn allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The cells that a head may enter on the coming turn.
    free: CellSet,
    walls: CellSet,
    /// Where each head was after each turn, from its start. The body is the latest part of it.
    trails: PerSeat<[Cell; MAX_TRAIL_LENGTH]>,
    /// The number of turns so far.
    played: u8,
    loser: Option<Loser>,
}

impl Position {
    pub fn start(map: &Map) -> Self {
        let starts = map.starts();
        Self {
            free: CellSet::BOARD - map.walls() - CellSet::of(starts.a) - CellSet::of(starts.b),
            walls: map.walls(),
            trails: starts.map(|start| [start; MAX_TRAIL_LENGTH]),
            played: 0,
            loser: None,
        }
    }

    /// The position after some steps, or at the crash if that comes sooner.
    pub fn after(map: &Map, steps: &[PerSeat<Direction>]) -> Self {
        let mut position = Self::start(map);
        for &moves in steps {
            position.play(moves);
        }
        position
    }

    /// Plays one turn. A finished game stays as it is.
    #[inline(always)]
    pub fn play(&mut self, moves: PerSeat<Direction>) {
        if self.loser.is_none() {
            let heads = self.advance_heads(moves);
            self.loser = self.crashes(heads);
            self.free = (self.free - CellSet::of(heads.a) - CellSet::of(heads.b)) | self.leaving();
        }
    }

    #[inline]
    fn advance_heads(&mut self, moves: PerSeat<Direction>) -> PerSeat<Cell> {
        let heads = PerSeat::from_fn(|seat| self.head(seat).step(moves[seat]));
        self.played += 1;
        self.trails.a[usize::from(self.played)] = heads.a;
        self.trails.b[usize::from(self.played)] = heads.b;
        heads
    }

    #[inline]
    fn crashes(&self, heads: PerSeat<Cell>) -> Option<Loser> {
        Loser::among(heads.map(|head| !self.free.contains(head) || heads.a == heads.b))
    }

    /// The tails that will leave their cells on the coming turn.
    #[inline]
    pub fn leaving(&self) -> CellSet {
        self.vacated_on(usize::from(self.turn()))
    }

    /// The cells that the tails leave on a later turn, if the bodies already cover them.
    #[inline]
    pub(super) fn vacated_on(&self, turn: usize) -> CellSet {
        let index = cells_vacated_after(turn - 1);
        if grows_on(turn) || index > usize::from(self.played) || self.loser.is_some() {
            return CellSet::EMPTY;
        }
        CellSet::of(self.trails.a[index]) | CellSet::of(self.trails.b[index])
    }

    #[inline]
    pub fn turns_played(&self) -> u8 {
        self.played
    }

    /// The turn being chosen, from 1.
    #[inline]
    pub fn turn(&self) -> u8 {
        self.played + 1
    }

    /// Who has crashed, once somebody has.
    #[inline]
    pub fn loser(&self) -> Option<Loser> {
        self.loser
    }

    #[inline]
    pub fn walls(&self) -> CellSet {
        self.walls
    }

    /// The cells with no wall and no body, once the coming turn's tails have left.
    #[inline]
    pub fn free(&self) -> CellSet {
        self.free
    }

    /// The free cells, with those that the tails will also have left `ahead` turns later.
    pub fn free_after(&self, ahead: usize) -> CellSet {
        let next = usize::from(self.turn()) + 1;
        let turns = next..next + ahead.min(MAX_TRAIL_LENGTH);
        turns.fold(self.free, |free, turn| free | self.vacated_on(turn))
    }

    #[inline]
    pub fn head(&self, seat: Seat) -> Cell {
        self.trails[seat][usize::from(self.played)]
    }

    #[inline]
    pub fn snake(&self, seat: Seat) -> Snake<'_> {
        let played = usize::from(self.played);
        Snake { trail: &self.trails[seat][..=played], tail_index: cells_vacated_after(played) }
    }

    /// The directions that lead to a free cell. A finished game has none.
    #[inline(always)]
    pub fn safe_moves(&self, seat: Seat) -> Directions {
        match self.loser {
            None => self.free.ways_in_from(self.head(seat)),
            Some(_) => Directions::NONE,
        }
    }

    /// A hash of all that matters from here on, as one seat sees it: how the snakes came to lie
    /// where they do is left out.
    pub fn key(&self, seat: Seat) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            product ^ product >> 29
        };
        // A cell's index is a byte, so eight cells fit in a word.
        let pack =
            |cells: &[Cell]| cells.iter().fold(0, |word, cell| word << 8 | cell.index() as u64);
        let bodies = [seat, seat.other()].into_iter();
        let bodies = bodies.flat_map(|seat| self.snake(seat).body().chunks(8).map(pack));
        let words = [self.played.into()].into_iter().chain(self.walls.words()).chain(bodies);
        words.fold(0, mix)
    }
}
