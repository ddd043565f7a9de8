// Ends in: bot_error
// Waits without spending.
fn choose(game) { sleep(3600); UP }
