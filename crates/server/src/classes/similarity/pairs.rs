//! Compares every bot with every other, through an index of which bots hold each fingerprint.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use kob_protocol::KnownCode;

use super::fingerprints::Fingerprints;

/// A pair is listed if this much of the shorter bot is in the other.
const LISTED_PERCENT: u32 = 50;
/// A few lines in common say nothing.
const FEWEST_SHARED: u32 = 30;
/// A bot is said to hold a lesson's solution or a house bot if it has this much of it.
const KNOWN_PERCENT: usize = 70;
/// With more code than this, only a sample of the fingerprints is indexed, which bounds the memory.
const INDEXED_BYTES: usize = 4 << 20;

/// Code that anyone may have. Two bots are no more alike for holding it.
pub struct PublicCode {
    hashes: HashSet<u64>,
    /// Each without what the starter has too.
    named: Vec<(KnownCode, Vec<u64>)>,
}

pub struct Findings {
    /// The most alike first.
    pub pairs: Vec<Pair>,
    pub known: Vec<(usize, KnownCode)>,
}

pub struct Pair {
    pub indexes: [usize; 2],
    pub percent: u32,
}

impl PublicCode {
    pub fn new<'a>(starters: &[&str], named: impl Iterator<Item = (KnownCode, &'a str)>) -> Self {
        let mut hashes = HashSet::new();
        for starter in starters {
            hashes.extend(Fingerprints::of(starter).hashes());
        }
        let beyond_the_starters = |code| Fingerprints::of(code).without(&hashes).hashes().collect();
        let named: Vec<(_, Vec<_>)> =
            named.map(|(name, code)| (name, beyond_the_starters(code))).collect();
        hashes.extend(named.iter().flat_map(|(_, hashes)| hashes));
        Self { hashes, named }
    }

    pub fn discount(&self, bot: Fingerprints) -> Fingerprints {
        bot.without(&self.hashes)
    }

    /// Each lesson's solution holds much of the one before, so this gives the one that has most in common.
    fn found_in(&self, bot: &Fingerprints) -> Option<KnownCode> {
        let candidates = self.named.iter().filter_map(|(name, hashes)| {
            let shared = hashes.iter().filter(|&&hash| bot.contains(hash)).count();
            // Any bot may come upon the few lines of the smallest, so those must be most of it too.
            let whole = if hashes.len() < FEWEST_SHARED as usize {
                hashes.len().max(bot.hashes().count())
            } else {
                hashes.len()
            };
            let is_held = shared > 0 && 100 * shared >= KNOWN_PERCENT * whole;
            is_held.then_some((*name, (shared, Reverse(hashes.len()))))
        });
        candidates.max_by_key(|&(_, fit)| fit).map(|(name, _)| name)
    }
}

pub fn compare_all(codes: Vec<String>, public: &PublicCode) -> Findings {
    let one_in = codes.iter().map(String::len).sum::<usize>().div_ceil(INDEXED_BYTES).max(1);
    let mut known = Vec::new();
    let mut sizes = Vec::new();
    let mut index: Vec<(u64, u32)> = Vec::new();
    for (bot, code) in codes.into_iter().enumerate() {
        let all = Fingerprints::of(&code);
        known.extend(public.found_in(&all).map(|name| (bot, name)));
        let before = index.len();
        let own = public.discount(all);
        index.extend(
            own.hashes().filter(|hash| hash % one_in as u64 == 0).map(|hash| (hash, bot as u32)),
        );
        sizes.push((index.len() - before) as u32);
    }

    let shared = count_shared(index, sizes.len());
    let mut pairs = Vec::new();
    for (second, with_earlier) in shared.iter().enumerate() {
        for (first, &count) in with_earlier
            .iter()
            .enumerate()
            .filter(|&(_, &count)| count * one_in as u32 >= FEWEST_SHARED)
        {
            let percent = 100 * count / sizes[first].min(sizes[second]);
            if percent >= LISTED_PERCENT {
                pairs.push(Pair { indexes: [first, second], percent });
            }
        }
    }
    pairs.sort_by_key(|pair| Reverse(pair.percent));
    Findings { pairs, known }
}

/// For each bot, how many fingerprints it shares with each that comes before it.
fn count_shared(mut index: Vec<(u64, u32)>, bots: usize) -> Vec<Vec<u32>> {
    index.sort_unstable();
    // The fingerprints of a passage that went round the class all have the same holders, and are counted at once.
    let mut by_holders: HashMap<Vec<u32>, u32> = HashMap::new();
    for holders in index.chunk_by(|a, b| a.0 == b.0).filter(|holders| holders.len() > 1) {
        *by_holders.entry(holders.iter().map(|&(_, bot)| bot).collect()).or_default() += 1;
    }
    let mut shared: Vec<_> = (0..bots).map(|earlier| vec![0; earlier]).collect();
    for (holders, fingerprints) in by_holders {
        for (position, &second) in holders.iter().enumerate() {
            for &first in &holders[..position] {
                shared[second as usize][first as usize] += fingerprints;
            }
        }
    }
    shared
}

#[cfg(test)]
mod tests {
    use kob_engine::house_code;
    use kob_protocol::House;

    use super::{super::public_code, *};
    use crate::lessons::exercises;

    const WALLS: &str = "
        fn hugs(game, cell) {
            let walls = 0;
            for way in [UP, RIGHT, DOWN, LEFT] {
                if !game.is_free(cell.step(way)) { walls += 1; }
            }
            walls * 10 - cell.distance(game.opponent.head)
        }";
    const CHOOSE: &str = "
        fn choose(game) {
            let plan = #{ way: UP, worth: -99 };
            for way in game.safe_moves() {
                let worth = hugs(game, game.me.head.step(way)) + (this.last == way).to_int();
                if worth > plan.worth { plan = #{ way: way, worth: worth }; }
            }
            this.last = plan.way;
            plan.way
        }";
    const OTHER: &str = "
        fn choose(game) {
            let moves = game.safe_moves();
            if moves.is_empty() { return UP; }
            moves.sort(|a, b| game.me.head.step(a).row - game.me.head.step(b).row);
            while moves.len() > 1 && random(4) == 0 { moves.shift(); }
            moves[0]
        }";

    fn compare(starter: &str, codes: &[&str]) -> Findings {
        compare_all(codes.iter().map(|&code| code.to_owned()).collect(), &public_code(starter))
    }

    fn disguised(code: &str) -> String {
        let changes = [
            ("hugs", "f"),
            ("walls", "墙"),
            ("worth", "v"),
            ("plan", "best"),
            ("last", "before"),
            ("(game", "(g"),
            ("game.", "g."),
            ("99", "1000"),
            ("{\n", "{ // mine\n\n"),
            ("; }", " /* too */ }"),
        ];
        changes.iter().fold(code.to_owned(), |code, (from, to)| code.replace(from, to))
    }

    #[test]
    fn renaming_comments_reordering_and_padding_do_not_hide_a_copy() {
        let original = format!("{WALLS}{CHOOSE}");
        let copy = disguised(&format!("{CHOOSE}{WALLS}"))
            + "fn unused(a, b) { #{ me: 0, head: 0, step: 0 }; while a < b { a = a * a + b % 3 - (a >> 1) / b; } a }";
        let found = compare("", &[&original, OTHER, &copy]);
        assert_eq!(
            found.pairs.iter().map(|pair| (pair.indexes, pair.percent)).collect::<Vec<_>>(),
            [([0, 2], 100)]
        );
        assert!(found.known.is_empty());
    }

    #[test]
    fn the_starter_makes_nobody_alike() {
        let starter = format!("{WALLS}{CHOOSE}");
        let [first, second] = ["fn more(a) { a + 1 }", OTHER].map(|own| disguised(&starter) + own);
        assert_eq!(compare("", &[&first, &second]).pairs.len(), 1);
        assert!(compare(&starter, &[&first, &second]).pairs.is_empty());
    }

    #[test]
    fn lesson_solutions_and_house_bots_are_named_and_make_no_pair() {
        let lessons = exercises()
            .into_iter()
            .zip(1..)
            .map(|(exercise, number)| (exercise.solution, KnownCode::Lesson(number)));
        let house = [House::Flood, House::Dfs, House::Strategist, House::King, House::Emperor]
            .map(|house| (house_code(house), KnownCode::House(house)));
        for (code, name) in lessons.chain(house) {
            let found =
                compare("", &[code, &code.replace("best", "top").replace("{\n", "{ // mine\n")]);
            assert_eq!(found.known, [(0, name), (1, name)]);
            assert!(found.pairs.is_empty());
        }
        let king = house_code(House::King);
        assert!(compare(king, &[king]).known.is_empty());
    }

    #[test]
    fn only_the_lines_in_common_are_pointed_out() {
        let [first, second] = [format!("{WALLS}{CHOOSE}"), format!("{OTHER}{WALLS}")]
            .map(|code| Fingerprints::of(&code));
        assert_eq!(first.lines_shared_with(&second), (2..=8).collect::<Vec<_>>());
        assert_eq!(second.lines_shared_with(&first), (9..=15).collect::<Vec<_>>());
    }
}
