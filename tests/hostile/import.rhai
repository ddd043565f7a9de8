// Ends in: bot_error
// Reads a file.
import "other" as other;
fn choose(game) { UP }
