// Ends in: bot_error
// A cycle that would never be freed.
fn choose(game) { let own = table(); own[0] = [own]; UP }
