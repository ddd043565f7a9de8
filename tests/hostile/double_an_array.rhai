// Ends in: bot_memory
// An array that holds itself twice.
fn choose(game) { let tree = [0]; loop { tree = [tree, tree]; } }
