// Ends in: bot_budget
// Catches every error, and answers too late.
fn choose(game) {
    let n = 0;
    loop { try { loop { n += 1; } } catch { answer(UP); } }
}
