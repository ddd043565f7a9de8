// Ends in: bot_budget
// A loop with no end.
fn choose(game) { while true {} }
