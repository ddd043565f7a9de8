// Ends in: bot_memory
// A closure that holds itself, kept for the next turn.
fn choose(game) { let ring = []; ring = [|| ring]; this.ring = ring; UP }
