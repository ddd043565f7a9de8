// Ends in: bot_error
// An error too long for any message.
fn choose(game) { let text = "snake"; for n in 0..20 { text += text; } throw text; }
