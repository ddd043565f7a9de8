// Ends in: bot_time
// Each operation copies 20,000 items.
fn choose(game) {
    let row = [];
    row.pad(20000, "x");
    loop { let again = row; }
}
