// Monte Carlo tree search on `sample`. Each snake picks its move from its own tallies.
const TREE = table();

fn choose(game) {
    let moves = game.safe_moves();
    answer(moves.get(0) ?? UP);
    while ops_left() > 2000 {
        visit(game);
    }
    let tries = TREE[game.key][0];
    moves.reduce(|best, way| if tries[way] > tries[best] { way } else { best }, moves.get(0) ?? UP)
}

// A node is [tries, totals], each with four places for my moves and four for the opponent's.
fn visit(game) {
    if game.is_over {
        return game.result.to_float();
    }
    let key = game.key;
    let node = TREE[key];
    if node == () {
        TREE[key] = [[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]];
        return game.sample(3, 10);
    }
    let mine = node.promising(game.safe_moves(), 0);
    let theirs = node.promising(game.opponent_moves(), 4);
    let score = visit(game.after(mine, theirs));
    node[0][mine] += 1.0;
    node[1][mine] += score;
    node[0][theirs + 4] += 1.0;
    node[1][theirs + 4] -= score;
    TREE[key] = node;
    score
}

fn promising(moves, offset) {
    let best = UP;
    let most = -2.0;
    for way in moves {
        let tries = this[0][way + offset] + 0.001;
        let hope = this[1][way + offset] / tries + 0.5 / tries.sqrt();
        if hope > most {
            best = way;
            most = hope;
        }
    }
    best
}
