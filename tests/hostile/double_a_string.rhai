// Ends in: bot_memory
// A string that doubles.
fn choose(game) { let text = "snake"; loop { text += text; } }
