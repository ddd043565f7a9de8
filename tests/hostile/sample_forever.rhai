// Ends in: bot_budget
// One call of a helper asks for years of work.
fn choose(game) { game.sample(100, 1 << 60); UP }
