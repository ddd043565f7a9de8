fn choose(game) {
    let moves = game.safe_moves();
    if moves.is_empty() {
        return UP;
    }
    moves[0]
}
