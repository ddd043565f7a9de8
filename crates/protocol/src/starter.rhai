// `choose` is called once a turn, and returns UP, RIGHT, DOWN or LEFT.
// This bot takes the safe move that leaves it the most room.
fn choose(game) {
    let best = UP;
    let most = -1;
    for way in game.safe_moves() {
        let room = game.area(game.me.head.step(way));
        if room > most {
            best = way;
            most = room;
        }
    }
    best
}
