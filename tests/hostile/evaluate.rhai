// Ends in: bot_error
// Makes code at run time.
fn choose(game) { eval("UP") }
