// Thinks for a moment, and then crashes into the border. On a server with a raised budget it thinks
// until the CPU limit instead, which keeps its games unfinished while a test reads the site.
fn choose(game) {
    let row = [];
    row.pad(20000, "x");
    let copies = if ops_left() > 2000000 { 1 << 60 } else { 300 };
    for copy in 0..copies { let again = row; }
    if game.me.head.col == 1 { LEFT } else { RIGHT }
}
