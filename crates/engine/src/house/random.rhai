// Takes any move that does not crash at once.
fn choose(game) {
    let moves = game.safe_moves();
    if moves.is_empty() {
        return UP;
    }
    moves[random(moves.len())]
}
