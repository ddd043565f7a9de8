// Looks ahead with alpha-beta search, and prefers positions where it reaches more cells first.
// It searches one turn deep, then two, and so on until the budget runs out.

const WIN = 1000;

fn choose(game) {
    let moves = game.safe_moves();
    if moves.len() < 2 {
        return moves.get(0) ?? UP;
    }
    let best = moves[0];
    for depth in 1..40 {
        // When the budget runs out, the last search that finished decides.
        answer(best);
        let most = -2 * WIN;
        for way in moves {
            let score = worst_reply(game, way, depth, most, 2 * WIN);
            if score > most {
                best = way;
                most = score;
            }
        }
    }
    best
}

// The score of my best move. Only a score between `low` and `high` has to be exact.
fn best_move(game, depth, low, high) {
    let moves = game.safe_moves();
    if moves.is_empty() {
        // I crash. It is a draw if the opponent must too, and a later loss is a better one.
        return if game.opponent_moves().is_empty() { 0 } else { game.turn - WIN };
    }
    for way in moves {
        low = max(low, worst_reply(game, way, depth, low, high));
        if low >= high {
            break;
        }
    }
    low
}

// The score of `way` if the opponent knew it and gave the best reply.
fn worst_reply(game, way, depth, low, high) {
    let replies = game.opponent_moves();
    if replies.is_empty() {
        return WIN - game.turn;
    }
    for reply in replies {
        let next = game.after(way, reply);
        let score = if next.is_over {
            0
        } else if depth == 1 {
            next.lead()
        } else {
            best_move(next, depth - 1, low, high)
        };
        high = min(high, score);
        if low >= high {
            break;
        }
    }
    high
}
