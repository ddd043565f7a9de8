// Ends in: bot_budget
// Prints and marks without end.
fn choose(game) { loop { print(game.walls); mark(game.me.head, game.walls); } }
