// Ends in: bot_memory
// More in this than a turn may keep.
fn choose(game) { this.rows = []; this.rows.pad(40000, 10); UP }
