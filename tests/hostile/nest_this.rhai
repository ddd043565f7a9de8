// Ends in: bot_memory
// Nests this deeper than a reader of JSON goes.
fn choose(game) { let deep = []; for n in 0..5000 { deep = [take(deep)]; } this.deep = take(deep); UP }
