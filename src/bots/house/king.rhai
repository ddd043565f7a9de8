// The strategist's search, made to see further on the same budget.
//  - It tries first the moves that were best before, so more of the rest are cut off.
//  - It does not look into positions that are already far better or worse than what it has.
//  - Once the snakes are walled off from each other, it keeps only the moves that survive longest.
//
// A position is worth its share of the territory, from -1 to 1. That is `sample` with no turns.

const WIN = 1000.0;
// For each position searched deeply, by key: the best move and the best reply to it.
const BEST = table();

fn choose(game) {
    let moves = survivors(game, game.safe_moves());
    if moves.len() < 2 || game.opponent_moves().is_empty() {
        return moves.get(0) ?? UP;
    }
    // By depth: the move and the reply that last caused a cut-off. They often do so again nearby.
    let killers = [[UP, UP]];
    for depth in 1..40 {
        answer(moves[0]);
        killers.insert(0, [UP, UP]);
        let most = -2 * WIN;
        for (way, rank) in moves {
            let score = killers.search(game, [way], depth, most, 2 * WIN);
            if score > most {
                // Last round's best goes first, so whatever beats it can be trusted at once.
                most = score;
                moves.insert(0, moves.remove(rank));
                answer(way);
            }
        }
        if most > 1 {
            break;
        }
    }
    moves[0]
}

// The score of the best of `moves`, if the opponent knew it and gave the best reply. Only a score
// between `low` and `high` has to be exact. `this` is the killers.
fn search(game, moves, depth, low, high) {
    let replies = game.opponent_moves();
    if moves.is_empty() {
        return if replies.is_empty() { 0.0 } else { game.turn - WIN };
    }
    if replies.is_empty() {
        return WIN - game.turn;
    }
    let hint = if depth > 3 { BEST[game.key] ?? this[depth] } else { this[depth] };
    moves.put_first(hint[0]);
    replies.put_first(hint[1]);
    for way in moves {
        let worst = high;
        let refutation = replies[0];
        for reply in replies {
            let next = game.after(way, reply);
            let score = next.sample(0, 1);
            if depth > 1 && !next.is_over {
                let margin = if depth < 6 { 0.15 * depth - 0.1 } else { WIN };
                if score + margin > low && score - margin < worst {
                    score = this.search(next, next.safe_moves(), depth - 1, low, worst);
                }
            }
            if score < worst {
                worst = score;
                refutation = reply;
                if worst <= low {
                    break;
                }
            }
        }
        replies.put_first(refutation);
        if worst > low {
            low = worst;
            hint[0] = way;
            if low >= high {
                break;
            }
        }
    }
    hint[1] = replies[0];
    this[depth] = hint;
    if depth > 3 {
        BEST[game.key] = hint;
    }
    low
}

fn put_first(way) {
    let at = this.index_of(way);
    if at > 0 {
        this[at] = this[0];
        this[0] = way;
    }
}

// Of `moves`, those that last longest while the opponent is out of reach. Alone, a snake can look
// much further ahead than `search` does.
fn survivors(game, moves) {
    let alone = #{ free: free_while_apart(game), tries: 0, longest: 0 };
    if moves.len() < 2 || alone.free.len() < 10 {
        return moves;
    }
    let turns = [];
    for way in moves {
        let next = game.me.head.step(way);
        alone.longest = 0;
        alone.tries = ops_left() / 2000;
        alone.walk(next, cells([next]));
        // A move that was not proved bad is kept.
        turns.push(if alone.tries > 0 { alone.longest } else { alone.free.len() });
    }
    let most = turns.reduce(|a, b| max(a, b), 0);
    moves.filter(|way, index| turns[index] == most)
}

// The free cells on each coming turn, up to the first on which the snakes could meet.
fn free_while_apart(game) {
    let mine = cells([game.me.head]);
    let theirs = cells([game.opponent.head]);
    let turns = [];
    for ahead in 0..game.me.length {
        let free = game.free_cells(ahead);
        mine = mine.spread() & free;
        theirs = theirs.spread() & free;
        if !(mine & theirs).is_empty() {
            break;
        }
        turns.push(free);
    }
    turns
}

// Follows every path on from `head` that could be longer than `this.longest`.
fn walk(head, path) {
    let turns = path.len();
    this.longest = max(this.longest, turns);
    this.tries -= 1;
    if turns + usable(this.free[-1] - path, head) <= this.longest || turns == this.free.len() {
        return;
    }
    for next in (cells([head]).spread() & this.free[turns]) - path {
        if this.tries > 0 && this.longest < this.free.len() {
            this.walk(next, path | cells([next]));
        }
    }
}

// The most cells of `free` that a path from `head` can cover. A dead end is a cell with one way in,
// and a path can use only one of those, as its last.
fn usable(free, head) {
    let room = free.region(head);
    let open = room | cells([head]);
    let up = open.shift(UP);
    let down = open.shift(DOWN);
    let left = open.shift(LEFT);
    let right = open.shift(RIGHT);
    let passable = (up & down) | (left & right) | ((up | down) & (left | right));
    min(room.len(), (room & passable).len() + 1)
}
