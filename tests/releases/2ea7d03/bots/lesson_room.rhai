fn choose(game) {
    let best = UP;
    let most = -9999;
    for way in game.safe_moves() {
        let score = room(game, way);
        if score >= most {
            best = way;
            most = score;
        }
    }
    best
}

fn room(game, way) {
    let next = game.me.head.step(way);
    game.area(next)
}
