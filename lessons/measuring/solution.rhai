fn choose(game) {
    let best = guess(game);
    answer(best);
    this.note_lead(game);
    for depth in 1..30 {
        best = this.search(game, depth);
        answer(best);
    }
    best
}

fn search(game, depth) {
    let best = UP;
    let most = -9999;
    for way in game.safe_moves() {
        let score = worst(game, way, depth, most, 1000);
        if score > most {
            best = way;
            most = score;
        }
    }
    if game.turn == 1 && depth == 6 {
        this.first_score = most;
    }
    best
}

fn worst(game, way, depth, low, high) {
    for reply in game.opponent_moves() {
        let next = game.after(way, reply);
        high = min(high, value(next, depth - 1, low, high));
        if low >= high {
            break;
        }
    }
    high
}

fn value(game, depth, low, high) {
    if depth == 0 {
        return game.lead();
    }
    low = max(low, -1000);
    for way in game.safe_moves() {
        low = max(low, worst(game, way, depth, low, high));
        if low >= high {
            break;
        }
    }
    low
}

fn note_lead(game) {
    let lead = game.lead();
    this.best_lead = max(this.best_lead ?? lead, lead);
}

fn guess(game) {
    let reply = game.opponent_moves().get(0) ?? UP;
    let best = UP;
    let most = -9999;
    for way in game.safe_moves() {
        let score = game.after(way, reply).lead();
        if score > most {
            best = way;
            most = score;
        }
    }
    best
}
