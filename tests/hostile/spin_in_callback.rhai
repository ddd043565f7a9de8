// Ends in: bot_budget
// Rhai does not count what a callback does.
fn choose(game) {
    [1, 2, 3].reduce(|sum, item| { for n in 0..9999999 {} 0 }, 0)
}
