// The king's search, with a better judge and less spent on each position. The manual explains it.
//  - It judges the shape of a snake's room, and not just its size: a snake needs loops to live in.
//  - `scorer` does that arithmetic natively, and `outlook` does the last turn of each line.
//  - `move_order` remembers the best move for each turn and cell of a head.
//
// A score is the logarithm of my odds of winning, so 0 is an even game.

const WIN = 1000000.0;
// A short look keeps this share of the depth, less LOOK_CUT.
const LOOK_SHARE = 0.75;
const LOOK_CUT = 2.5;
// The depth that a turn uses up, and how much more for each pair of moves in it.
const TURN_COST = 0.4;
const CHOICE_COST = 0.15;
const ORDER = move_order();

fn choose(game) {
    let moves = game.safe_moves();
    if moves.len < 2 || game.opponent_moves().is_empty() {
        return moves.get(0) ?? UP;
    }
    let judge = judge_for(game.turn);
    for round in 0..40 {
        answer(moves[0]);
        let depth = 2.0 * round - 0.5;
        let most = -WIN;
        for (way, rank) in moves {
            if rank > 0 && depth > 0.0
                && worst_reply(game, judge, way, LOOK_SHARE * depth - LOOK_CUT, most, WIN) <= most
            {
                continue;
            }
            let score = worst_reply(game, judge, way, depth, most, WIN);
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
fn best_move(game, judge, depth, low, high) {
    let moves = ORDER.sorted_moves(game);
    let choices = moves.len * ORDER.sorted_replies(game).len;
    if choices == 0 {
        return game.outlook(judge);
    }
    depth -= TURN_COST + CHOICE_COST * choices;
    for (way, rank) in moves {
        // A later move gets a short look, and a full one only if that turns out well.
        if rank > 0 && depth > 0.0
            && worst_reply(game, judge, way, LOOK_SHARE * depth - LOOK_CUT, low, high) <= low
        {
            continue;
        }
        let score = worst_reply(game, judge, way, depth, low, high);
        if score > low {
            if rank > 0 {
                ORDER.prefer(game, way);
            }
            if score >= high {
                return score;
            }
            low = score;
        }
    }
    low
}

// The score of `way` if the opponent knew it.
fn worst_reply(game, judge, way, depth, low, high) {
    let look = depth;
    for (reply, rank) in ORDER.sorted_replies(game) {
        let next = game.after(way, reply);
        let score = if look > 0.0 {
            best_move(next, judge, look, low, high)
        } else {
            next.outlook(judge)
        };
        if score < high {
            if rank > 0 {
                // As above, a later reply has had only a short look so far.
                if depth > 0.0 {
                    score = best_move(next, judge, depth, low, high);
                    if score >= high {
                        continue;
                    }
                }
                ORDER.prefer(game.flipped(), reply);
            }
            if score <= low {
                return score;
            }
            high = score;
        }
        look = LOOK_SHARE * depth - LOOK_CUT;
    }
    high
}

// The weights were fitted together, so one of them means little without its neighbours.
fn judge_for(turn) {
    let inner = inside(2);
    let middle = inside(3);
    let centre = inside(4);
    scorer([
        // The core is my territory without its dead ends. Many links for few cells make a room.
        #{ of: "core", count: "cells", log: by_turn(turn, -1.73, -1.38) },
        #{ of: "core", count: "links", log: by_turn(turn, 1.81, 2.97),
            each: by_turn(turn, -0.005, -0.029) },
        #{ of: "core", count: "links", within: inner, log: by_turn(turn, 0.34, 0.16) },
        // Links less cells less blocks is about the number of loops round a wall or a body, in
        // which a snake can chase its tail.
        #{ of: "reach", count: "links", each: by_turn(turn, -0.009, 0.325) },
        #{ of: "reach", count: "cells", each: by_turn(turn, -0.010, -0.397),
            log: by_turn(turn, 1.26, 2.19) },
        #{ of: "reach", count: "blocks", each: by_turn(turn, -0.005, -0.221) },
        // It is good to command the middle, but not to fill it with my own body.
        #{ of: "reach", count: "links", within: middle, log: by_turn(turn, 0.47, 0.19) },
        #{ of: "reach", count: "cells", within: middle, each: by_turn(turn, -0.019, -0.034) },
        #{ of: "reach", count: "blocks", within: centre, each: by_turn(turn, 0.020, 0.023) },
        #{ of: "head", count: "cells", within: middle, each: by_turn(turn, -0.050, -0.133) },
    ])
}

// A weight that changes evenly as the game goes on.
fn by_turn(turn, at_the_start, on_turn_100) {
    at_the_start + (on_turn_100 - at_the_start) * turn / 100.0
}

// The cells that are at least `margin` from the edge of the board.
fn inside(margin) {
    let all = cells([]);
    for row in margin..13 - margin {
        all |= cells([cell(row, margin)]);
    }
    for col in margin + 1..14 - margin {
        all |= all.shift(RIGHT);
    }
    all
}
