fn choose(game) {
    this.note_lead(game);
    let best = UP;
    for depth in 1..30 {
        best = search(game, depth);
        answer(best);
    }
    best
}

fn search(game, depth) {
    let best = UP;
    let most = -9999;
    for way in game.safe_moves() {
        let score = worst(game, way, depth);
        if score >= most {
            best = way;
            most = score;
        }
    }
    best
}

fn worst(game, way, depth) {
    let least = 1000;
    for reply in game.opponent_moves() {
        let next = game.after(way, reply);
        least = min(least, value(next, depth - 1));
    }
    least
}

fn value(game, depth) {
    if depth == 0 {
        return game.lead();
    }
    let most = -1000;
    for way in game.safe_moves() {
        most = max(most, worst(game, way, depth));
    }
    most
}

fn note_lead(game) {
    let lead = game.lead();
    this.best_lead = max(this.best_lead ?? lead, lead);
}
