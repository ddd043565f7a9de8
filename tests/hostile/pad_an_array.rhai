// Ends in: bot_budget
// One call asks for a vast array.
fn choose(game) { let items = []; items.pad(1 << 40, 0); UP }
