// Searches depth first for a path that it can follow for a long time. It knows that tails move
// out of the way, and keeps off the cells where the opponent may soon be.

const DEPTH = 30;
// How many of the opponent's steps to allow for.
const CAUTION = 3;

fn choose(game) {
    // The cells that are safe to enter 0, 1, 2... turns from now.
    this.free = [];
    let danger = cells([game.opponent.head]);
    for ahead in 0..=DEPTH {
        let free = game.free_cells(ahead);
        if ahead < CAUTION {
            danger = danger.spread() & free;
        }
        this.free.push(free - danger);
    }

    let best = UP;
    let most = -1;
    for way in game.safe_moves() {
        let next = game.me.head.step(way);
        this.tries = 2000;
        let turns = this.survive(next, cells([next]), 1);
        // Of two paths that last, take the one with more room.
        let score = turns * 100 + game.area(next) / 8 + random(3);
        if score > most {
            best = way;
            most = score;
        }
    }
    best
}

// How many turns the best path from `head` lasts, counting the `depth` that are behind it.
fn survive(head, path, depth) {
    this.tries -= 1;
    if depth == DEPTH || this.tries <= 0 {
        return depth;
    }
    let longest = depth;
    for next in (cells([head]).spread() & this.free[depth]) - path {
        longest = max(longest, this.survive(next, path | cells([next]), depth + 1));
        if longest == DEPTH {
            break;
        }
    }
    longest
}
