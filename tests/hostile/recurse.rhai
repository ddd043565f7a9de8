// Ends in: bot_error
// Two functions call each other.
fn choose(game) { ping() }
fn ping() { pong() }
fn pong() { ping() }
