// Keeps in `this` the results that could differ between platforms: floats, sorting and wide integers.
fn choose(game) {
    let x = random(1000).to_float() / 37.0 + 0.001;
    this.floats = [x.sin(), x.cos(), x.tan(), x.exp(), x.ln(), x.log(), x.sqrt(), x ** 1.7, x ** 3, x.atan(0.3), x.tanh(), x.hypot(2.5)];
    this.printed = `${x} ${x * 1e20} ${game.key} ${1 << 40} ${random(1 << 62)}`;
    let pairs = [];
    for index in 0..40 {
        pairs.push([random(4), index]);
    }
    pairs.sort(|a, b| a[0] - b[0]);
    this.order = pairs.map(|pair| pair[1]);
    this.sampled = game.sample(6, 20);
    this.mine = game.territory().mine;
    this.deepest = dive(140);

    let moves = game.safe_moves();
    moves.sort(|a, b| game.area(game.me.head.step(b)) - game.area(game.me.head.step(a)));
    moves.get(0) ?? UP
}

fn dive(depth) {
    if depth == 0 { 0 } else { 1 + dive(depth - 1) }
}
