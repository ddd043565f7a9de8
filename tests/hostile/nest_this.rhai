// Ends in: bot_memory
// Nests this deeper than a reader of JSON goes.
fn choose(game) { this.deep = []; for n in 0..5000 { this.deep = [take(this.deep)]; } UP }
