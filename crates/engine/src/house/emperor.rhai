// The king's search, with a better judge and less spent on each position. The manual explains it.
//  - It judges the shape of a snake's space, and not just its size: a snake needs loops to live in.
//  - `scorer` does that arithmetic natively, and `outlook` does the last two turns of each line.
//  - `move_order` remembers the best move for each turn and cell of a head.
//
// A score is the logarithm of my odds of winning, so 0 is an even game.

const WIN = 1000000.0;
// A short look goes this much less deep.
const SHORTER = 3.5;
// A short look asks only "is it better?", so its bounds are a hair apart and cut off more.
const HAIR = 0.000001;
// The depth that a turn uses up, and how much more for each pair of moves in it.
const TURN_COST = 0.4;
const CHOICE_COST = 0.15;
// With this much depth left, a line has about two turns to go.
const NEAR_THE_END = 1.3;
const ORDER = move_order();

fn choose(game) {
    let moves = game.safe_moves();
    if moves.len < 2 || game.opponent_moves().is_empty() {
        return moves.get(0) ?? UP;
    }
    let judge = judge_for(game);
    // Each forced turn nests two calls, so with more rounds a line could pass the limit of 150.
    for round in 0..21 {
        answer(moves[0]);
        let depth = 2.0 * round - 0.5;
        let most = -WIN;
        for (way, rank) in moves {
            if rank > 0 && worst_reply(game, judge, way, depth - SHORTER, most, most + HAIR) <= most {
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
    if depth <= NEAR_THE_END {
        return game.outlook(judge, ORDER, if depth > 0.0 { 2 } else { 1 }, low, high);
    }
    let moves = ORDER.sorted_moves(game);
    let choices = moves.len * ORDER.sorted_replies(game).len;
    if choices == 0 {
        return game.outlook(judge);
    }
    depth -= TURN_COST + CHOICE_COST * choices;
    for (way, rank) in moves {
        // A later move gets a short look, and a full one only if that turns out well.
        if rank > 0 && worst_reply(game, judge, way, depth - SHORTER, low, low + HAIR) <= low {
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
    for (reply, rank) in ORDER.sorted_replies(game) {
        let next = game.after(way, reply);
        // A short look first, as above. With no depth left, it would be the same as the full one.
        if rank > 0 && depth > 0.0
            && best_move(next, judge, depth - SHORTER, high - HAIR, high) >= high
        {
            continue;
        }
        let score = best_move(next, judge, depth, low, high);
        if score < high {
            if rank > 0 {
                ORDER.prefer(game.flipped(), reply);
            }
            if score <= low {
                return score;
            }
            high = score;
        }
    }
    high
}

// The weights were fitted together, so one of them means little without its neighbours.
fn judge_for(game) {
    let turn = game.turn;
    let clear_of_walls = inside(1) - game.walls.spread();
    let inner = inside(2);
    let middle = inside(3);
    let centre = inside(4);
    scorer([
        // Territory is what I get to first. Many links for few cells mean that I can turn round in it.
        #{ of: "territory", count: "cells", log: by_turn(turn, -1.89, -4.78) },
        #{ of: "territory", count: "links", log: by_turn(turn, 1.44, 6.29) },
        #{ of: "territory", count: "links", within: middle, log: by_turn(turn, 0.32, 0.04) },
        #{ of: "territory", count: "blocks", each: by_turn(turn, 0.015, -0.112) },
        // Links less cells less blocks is about the number of loops round a wall or a body, in
        // which a snake can chase its tail.
        #{ of: "reach", count: "links", each: by_turn(turn, -0.006, 0.139) },
        #{ of: "reach", count: "cells", each: by_turn(turn, -0.055, -0.203),
            log: by_turn(turn, 3.64, 0.59) },
        #{ of: "reach", count: "blocks", log: by_turn(turn, -0.33, -1.15) },
        #{ of: "reach", count: "links", within: centre, each: by_turn(turn, 0.015, -0.111),
            log: by_turn(turn, 0.06, 0.57) },
        // If my reach is in several parts, I can live in only one.
        #{ of: "room", count: "links", log: by_turn(turn, -0.34, 2.22) },
        #{ of: "room", count: "links", within: clear_of_walls, log: by_turn(turn, 0.08, 0.26) },
        #{ of: "room", count: "blocks", within: centre, each: by_turn(turn, 0.000, 0.151) },
        // It is good to command the middle, but not to fill it with my own body.
        #{ of: "head", within: inner, each: by_turn(turn, -0.080, -0.106) },
        #{ of: "head", within: centre, each: by_turn(turn, -0.098, -0.111) },
        #{ of: "head", within: clear_of_walls, each: by_turn(turn, -0.046, 0.174) },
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
