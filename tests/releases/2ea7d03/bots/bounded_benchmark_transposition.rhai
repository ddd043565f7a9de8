// Searches every line, and remembers each position's score in a table.
fn choose(game) {
    let moves = game.safe_moves();
    answer(moves.get(0) ?? UP);
    for depth in 1..4 {
        let seen = table();
        let scores = moves.map(|way| worst(game, way, depth, seen));
        answer(moves.get(scores.index_of(scores.reduce(|most, score| max(most, score), -1000))) ?? UP);
    }
    UP
}

fn best(game, depth, seen) {
    if depth == 0 || game.is_over {
        return game.lead();
    }
    if game.key !in seen {
        let most = -999;
        for way in game.safe_moves() {
            most = max(most, worst(game, way, depth, seen));
        }
        seen[game.key] = #{ score: most, depth: depth };
    }
    seen[game.key].score
}

fn worst(game, way, depth, seen) {
    let least = 999;
    for reply in game.opponent_moves() {
        least = min(least, best(game.after(way, reply), depth - 1, seen));
    }
    least
}
