// The strategist's search, made to see further and to judge better on the same budget.
//  - It tries first the moves that were best before, so more of the rest are cut off.
//  - It gives the other moves a short look, and a full one only if they turn out well.
//  - A turn with few choices uses up little depth, so forced lines are followed a long way.
//  - It values cells in the open above cells along a wall, which are easier to cut off.
//  - Once the snakes are walled off from each other, it keeps only the moves that survive longest.
//
// A position is worth my territory divided by the opponent's, so 1 is an even game.

const WIN = 10000.0;
// How much less deeply a short look goes.
const SHORTER = 3.0;
// By key: the moves and the replies of a position searched before, best first.
const ORDER = table();
// By turn: the move and the reply that were best last. They are often best nearby too.
const KILLERS = table();

fn choose(game) {
    let moves = survivors(game, game.safe_moves());
    let replies = game.opponent_moves();
    if moves.len() < 2 || replies.is_empty() {
        return moves.get(0) ?? UP;
    }
    let open = game.free_cells(1000) - game.walls.spread();
    for round in 0..40 {
        answer(moves[0]);
        let depth = 2.0 * round - 0.6;
        let most = -WIN;
        for (way, rank) in moves {
            if rank > 0 && depth > SHORTER
                && replies.worst_reply(game, open, way, depth - SHORTER, most, WIN) <= most
            {
                continue;
            }
            let score = replies.worst_reply(game, open, way, depth, most, WIN);
            if score > most {
                // Last round's best went first, so whatever beats it can be trusted at once.
                most = score;
                moves.insert(0, moves.remove(rank));
                answer(way);
            }
        }
        if most > WIN / 2 {
            break;
        }
    }
    moves[0]
}

// The score of my best move. Only a score between `low` and `high` has to be exact.
fn best_move(game, open, depth, low, high) {
    let order = ORDER[game.key] ?? first_order(game);
    let moves = order[0];
    let replies = order[1];
    if moves.is_empty() {
        return if replies.is_empty() { 1.0 } else { game.turn - WIN };
    }
    if replies.is_empty() {
        return WIN - game.turn;
    }
    depth -= 0.3 * (moves.len() + replies.len()) - 0.2;
    for (way, rank) in moves {
        let score = high;
        if depth <= 0 {
            // Most of the budget goes here, so `worst_reply` and `judge` are written out.
            for (reply, at) in replies {
                let land = game.after(way, reply).territory();
                let worth = (4.0 * (land.mine & open).len + land.mine.len + 4)
                    / (4.0 * (land.theirs & open).len + land.theirs.len + 4);
                if worth < score {
                    score = worth;
                    if at > 0 {
                        replies[at] = replies[0];
                        replies[0] = reply;
                    }
                    if worth <= low {
                        break;
                    }
                }
            }
        } else if rank == 0 || replies.worst_reply(game, open, way, depth - SHORTER, low, high) > low {
            score = replies.worst_reply(game, open, way, depth, low, high);
        } else {
            continue;
        }
        if score > low {
            low = score;
            if rank > 0 {
                moves[rank] = moves[0];
                moves[0] = way;
            }
            if low >= high {
                break;
            }
        }
    }
    ORDER[game.key] = [moves, replies];
    KILLERS[game.turn] = [moves[0], replies[0]];
    low
}

// The score of `way` if the opponent knew it. `this` is the replies, and the best ends up first.
fn worst_reply(game, open, way, depth, low, high) {
    for (reply, rank) in this {
        let next = game.after(way, reply);
        let score = 0;
        if rank > 0 && depth > 0 {
            score = if depth > SHORTER {
                best_move(next, open, depth - SHORTER, low, high)
            } else {
                judge(next, open)
            };
            if score >= high {
                continue;
            }
        }
        score = if depth > 0 { best_move(next, open, depth, low, high) } else { judge(next, open) };
        if score < high {
            high = score;
            if rank > 0 {
                this[rank] = this[0];
                this[0] = reply;
            }
            if low >= high {
                break;
            }
        }
    }
    high
}

// A cell in the open counts five times. The 4 keeps a small territory from dividing by zero.
fn judge(game, open) {
    let land = game.territory();
    (4.0 * (land.mine & open).len + land.mine.len + 4)
        / (4.0 * (land.theirs & open).len + land.theirs.len + 4)
}

fn first_order(game) {
    let killers = KILLERS[game.turn] ?? [UP, UP];
    let moves = game.safe_moves();
    let replies = game.opponent_moves();
    let at = moves.index_of(killers[0]);
    if at > 0 {
        moves[at] = moves[0];
        moves[0] = killers[0];
    }
    at = replies.index_of(killers[1]);
    if at > 0 {
        replies[at] = replies[0];
        replies[0] = killers[1];
    }
    [moves, replies]
}

// Of `moves`, those that last longest while the opponent is out of reach. Alone, a snake can look
// much further ahead than the search does.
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
