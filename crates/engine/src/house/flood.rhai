// Takes the move that leaves the most room, so it does not walk into pockets.
fn choose(game) {
    let best = UP;
    let most = -1;
    for way in game.safe_moves() {
        // The room beyond the cell: stepping on it may cut the free cells in two.
        let next = game.me.head.step(way);
        let rest = game.free_cells() - cells([next]);
        let room = 0;
        for onward in [UP, RIGHT, DOWN, LEFT] {
            let beyond = next.step(onward);
            if beyond in rest {
                room = max(room, rest.region(beyond).len());
            }
        }
        // A random last digit breaks ties.
        let score = room * 10 + random(10);
        if score > most {
            best = way;
            most = score;
        }
    }
    best
}
