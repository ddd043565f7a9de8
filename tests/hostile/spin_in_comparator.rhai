// Ends in: bot_budget
// The sort in Rhai would swallow the stop.
fn choose(game) {
    loop { [3, 1, 2].order(|a, b| { loop {} }); }
}
