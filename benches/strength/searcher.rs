//! A search bot for the Rust starter, in place of its `src/main.rs`. It looks ahead by alpha-beta, as if
//! the opponent knew each move, and goes deeper until its budget ends. As a module, its last answer then
//! stands. It has no end of its own, so it cannot be played natively.

mod kob;

use kob::{Cell, Direction, Game, UP};

const COLS: usize = 14;
const STEPS: [isize; 4] = [-(COLS as isize), 1, COLS as isize, -1];
const WIN: i32 = 1_000_000;
const LAST_TURN: usize = 200;

/// A bit for each cell.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cells([u64; 3]);

impl Cells {
    const NONE: Self = Self([0; 3]);

    #[inline(always)]
    fn of(index: usize) -> Self {
        let bit = |word| u64::from(index / 64 == word) << (index % 64);
        Self([bit(0), bit(1), bit(2)])
    }

    #[inline(always)]
    fn with(self, Self([d, e, f]): Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let Self([a, b, c]) = self;
        Self([join(a, d), join(b, e), join(c, f)])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.with(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn shifted_up(self, bits: u32) -> Self {
        let Self([a, b, c]) = self;
        Self([a << bits, b << bits | a >> (64 - bits), c << bits | b >> (64 - bits)])
    }

    #[inline(always)]
    fn shifted_down(self, bits: u32) -> Self {
        let Self([a, b, c]) = self;
        Self([a >> bits | b << (64 - bits), b >> bits | c << (64 - bits), c >> bits])
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        let sideways = self.shifted_up(1).or(self.shifted_down(1));
        sideways.or(self.shifted_up(COLS as u32)).or(self.shifted_down(COLS as u32))
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// Cells and the links between them, so that a room is worth more than a corridor.
    fn worth(self) -> i32 {
        self.count()
            + self.and(self.shifted_up(1)).count()
            + self.and(self.shifted_up(COLS as u32)).count()
    }
}

struct Search {
    /// For each snake, where its head was after each turn. I am snake 0.
    trails: [[usize; LAST_TURN]; 2],
    /// For each turn, the cells that the tails leave on it.
    leaving: [Cells; 2 * LAST_TURN],
    /// For each place in the trails, the turn on which it is left.
    left_on: Vec<usize>,
    /// For each turn and cell of a head, the move that was last best there.
    best_ways: Vec<[u8; 192]>,
    /// The cells of one colour of a chessboard.
    even: Cells,
}

impl Search {
    fn place_heads(&mut self, played: usize, heads: [usize; 2]) {
        self.trails[0][played] = heads[0];
        self.trails[1][played] = heads[1];
        self.leaving[self.left_on[played]] = Cells::of(heads[0]).or(Cells::of(heads[1]));
    }

    /// The safe moves and how many they are, with the likeliest first.
    fn moves(&self, snake: usize, played: usize, free: Cells) -> ([Direction; 4], usize) {
        let head = self.trails[snake][played];
        let first = usize::from(self.best_ways[played][head]);
        let (mut ways, mut count) = ([UP; 4], 0);
        for way in (first..first + 4).map(|way| way % 4) {
            let to = head.wrapping_add_signed(STEPS[way]);
            ways[count] = way;
            count += (free.0[to / 64] >> (to % 64) & 1) as usize;
        }
        (ways, count)
    }

    /// The heads are on opposite colours, so they spread as one set, and a cell's colour and step tell whose it is.
    fn judge(&self, played: usize, mut open: Cells) -> i32 {
        let my_head = Cells::of(self.trails[0][played]);
        let mut front = my_head.or(Cells::of(self.trails[1][played]));
        let (mut latest, mut others) = (Cells::NONE, Cells::NONE);
        let mut is_mine_even = my_head.and(self.even) != Cells::NONE;
        for leaving in &self.leaving[played + 2..][..20] {
            front = front.neighbours().and(open);
            if front == Cells::NONE {
                break;
            }
            open = open.xor(front).or(*leaving);
            (latest, others) = (others.or(front), latest);
            is_mine_even = !is_mine_even;
        }
        let of_the_even = latest.and(self.even).or(others.xor(others.and(self.even)));
        let lead = of_the_even.worth() - latest.or(others).xor(of_the_even).worth();
        if is_mine_even {
            lead
        } else {
            -lead
        }
    }

    fn value(&mut self, played: usize, free: Cells, depth: i32, mut low: i32, high: i32) -> i32 {
        if depth <= 0 {
            return self.judge(played, free);
        }
        let (ways, way_count) = self.moves(0, played, free);
        let (replies, reply_count) = self.moves(1, played, free);
        if way_count == 0 || reply_count == 0 {
            return (way_count.min(1) as i32 - reply_count.min(1) as i32) * (WIN - played as i32);
        }
        // A turn with few choices uses up little depth.
        let depth = depth - (way_count + reply_count - 2) as i32;
        let from = [self.trails[0][played], self.trails[1][played]];
        for &way in &ways[..way_count] {
            let mut worst = high;
            for &reply in &replies[..reply_count] {
                let heads = [
                    from[0].wrapping_add_signed(STEPS[way]),
                    from[1].wrapping_add_signed(STEPS[reply]),
                ];
                self.place_heads(played + 1, heads);
                let next = free
                    .xor(Cells::of(heads[0]).or(Cells::of(heads[1])))
                    .or(self.leaving[played + 2]);
                let value = self.value(played + 1, next, depth, low, worst);
                self.leaving[self.left_on[played + 1]] = Cells::NONE;
                if value < worst {
                    worst = value;
                    self.best_ways[played][from[1]] = reply as u8;
                }
                if worst <= low {
                    break;
                }
            }
            if worst > low {
                low = worst;
                self.best_ways[played][from[0]] = way as u8;
            }
            if low >= high {
                break;
            }
        }
        low
    }
}

fn choose(game: &Game) -> Direction {
    let safe = game.safe_moves();
    if safe.len() < 2 || game.opponent_moves().is_empty() {
        return safe.first().copied().unwrap_or(UP);
    }
    let index = |c: Cell| c.row as usize * COLS + c.col as usize;
    let cells_where = |test: &dyn Fn(Cell) -> bool| {
        let board =
            (0..game.rows).flat_map(|row| (0..game.cols).map(move |col| kob::cell(row, col)));
        board.filter(|&c| test(c)).fold(Cells::NONE, |all, c| all.or(Cells::of(index(c))))
    };
    let mut search = Search {
        trails: [[0; LAST_TURN]; 2],
        leaving: [Cells::NONE; 2 * LAST_TURN],
        left_on: (11..).filter(|turn| turn % 3 != 1).take(LAST_TURN).collect(),
        best_ways: vec![[0; 192]; LAST_TURN],
        even: cells_where(&|c| (c.row + c.col) % 2 == 0),
    };
    let played = game.turn - 1;
    for (age, (&mine, &theirs)) in game.me.body.iter().zip(&game.opponent.body).enumerate() {
        search.place_heads(played - age, [index(mine), index(theirs)]);
    }
    let free = cells_where(&|c| game.is_free(c));
    let mut best = safe[0];
    for depth in (2..200).step_by(3) {
        let value = search.value(played, free, depth, -WIN, WIN);
        best = search.best_ways[played][index(game.me.head)].into();
        kob::answer(best);
        if value.abs() > WIN / 2 {
            break;
        }
    }
    best
}

fn main() {
    kob::play(choose);
}
