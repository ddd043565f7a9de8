// Ends in: bot_memory
// Closures hold what no size limit sees.
fn choose(game) {
    let row = [];
    row.pad(5000, 0);
    let kept = [];
    loop { let own = row; kept.push(|| own); }
}
