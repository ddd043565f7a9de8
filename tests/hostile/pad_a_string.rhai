// Ends in: bot_memory
// One call asks for a vast string.
fn choose(game) { let text = ""; text.pad(1 << 40, "a long filling, so that the memory runs out well before the time"); UP }
