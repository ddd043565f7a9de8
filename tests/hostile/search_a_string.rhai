// Ends in: bot_time
// Each operation reads two megabytes.
fn choose(game) {
    let text = "a";
    for n in 0..21 { text += text; }
    loop { text.to_upper(); }
}
