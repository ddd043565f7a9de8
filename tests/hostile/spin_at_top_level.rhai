// Ends in: bot_budget
// The loop runs before choose does.
const NEVER = { loop {} };
fn choose(game) { UP }
