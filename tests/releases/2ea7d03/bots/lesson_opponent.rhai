fn choose(game) {
    let best = UP;
    let most = -9999;
    for way in game.safe_moves() {
        let score = worst(game, way);
        if score >= most {
            best = way;
            most = score;
        }
    }
    best
}

fn worst(game, way) {
    let least = 1000;
    for reply in game.opponent_moves() {
        let next = game.after(way, reply);
        least = min(least, next.lead());
    }
    least
}
