// Ends in: bot_memory
// An optimiser would build these while compiling.
const A = "0123456789abcdef0123456789abcdef";
const B = A + A + A + A + A + A + A + A + A + A + A + A + A + A + A + A;
const C = B + B + B + B + B + B + B + B + B + B + B + B + B + B + B + B;
const D = C + C + C + C + C + C + C + C + C + C + C + C + C + C + C + C;
const E = D + D + D + D + D + D + D + D + D + D + D + D + D + D + D + D;
const F = E + E + E + E + E + E + E + E + E + E + E + E + E + E + E + E;
const G = F + F + F + F + F + F + F + F + F + F + F + F + F + F + F + F;
fn choose(game) { UP }
