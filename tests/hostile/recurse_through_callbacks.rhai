// Ends in: bot_error
// Recursion that passes through native code.
fn choose(game) { again(0) }
fn again(n) { [n].map(|item| again(item)) }
