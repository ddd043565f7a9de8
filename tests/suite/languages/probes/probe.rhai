// Logs what the Basics say of a position, as one line of numbers. The other probes must log the same.
fn choose(game) {
    let facts = [game.turn, game.rows, game.cols, if game.grows { 1 } else { 0 }];
    for snake in [game.me, game.opponent] {
        facts += [snake.length] + snake.history;
        for c in [snake.head, snake.tail] + snake.body {
            facts += [c.row, c.col];
        }
    }
    facts += game.safe_moves() + [9] + game.opponent_moves();
    let tried = [game.me.head, game.opponent.head, game.me.tail, game.me.head.step(LEFT)];
    for i in range(game.turn % 7, 240, 7) {
        tried.push(cell(i / 16 - 1, i % 16 - 1));
    }
    for c in tried {
        facts += [if game.is_wall(c) { 1 } else { 0 }, if game.is_free(c) { 1 } else { 0 }, game.area(c)];
        facts += [game.distance(game.me.head, c), game.distance(c, game.opponent.tail)];
    }
    print(facts.reduce(|line, fact| `${line}${fact} `, ""));
    UP
}
