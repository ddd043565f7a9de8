// Reads large top-level constants in each way that a function can, and keeps what it read.
const WEIGHTS = [3, 1, 4, 1, 5, 9, 2, 6];
const NAMES = #{ first: "up", second: "right" };
const STEPS = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const SQUARES = squares(12);
const DOUBLED = WEIGHTS.map(|weight| 2 * weight);
const SEEN = table();
const SMALL = 7;

fn choose(game) {
    this.directly = directly(game.turn);
    this.in_a_closure = in_a_closure();
    this.in_nested_closures = in_nested_closures();
    this.in_its_own_callback = in_its_own_callback();
    this.in_a_string = in_a_string();
    this.in_a_nested_string = in_a_nested_string();
    this.in_control_flow = in_control_flow(game.turn);
    this.in_literals = in_literals();
    this.as_an_index = as_an_index();
    this.as_an_argument = as_an_argument();
    this.in_a_method = [1, 2].in_a_method();
    this.before_shadowing = before_shadowing();
    this.after_shadowing = after_shadowing();
    this.shadowed_by_a_parameter = shadowed_by_a_parameter([10, 20]);
    this.through_a_table = through_a_table(game.turn);
    let moves = game.safe_moves();
    if moves.is_empty() { UP } else { moves[WEIGHTS[game.turn % 8] % moves.len()] }
}

fn squares(count) {
    let all = [];
    for n in 0..count { all.push(n * n); }
    all
}

fn directly(turn) { WEIGHTS[turn % 8] + SQUARES[turn % 12] + DOUBLED[1] + SMALL }

fn in_a_closure() { [0, 1, 2].map(|index| WEIGHTS[index]) }

fn in_nested_closures() { [0, 1].map(|way| [0, 1].map(|axis| STEPS[way][axis])) }

fn in_its_own_callback() { WEIGHTS.filter(|weight| weight > first_weight()) }

fn first_weight() { WEIGHTS[0] }

fn in_a_string() { `${NAMES.first} weighs ${WEIGHTS[0]}` }

fn in_a_nested_string() { `<${if true { `${NAMES.second}` } else { "" }}>` }

fn in_control_flow(turn) {
    let sum = 0;
    for step in STEPS { sum += step[0]; }
    while sum < WEIGHTS[0] { sum += 1; }
    do { sum += 1; } until sum in SQUARES;
    try { throw DOUBLED[0]; } catch (thrown) { sum += thrown; }
    switch turn % 2 {
        0 if NAMES.len() > 1 => sum,
        _ => NAMES.third ?? -sum,
    }
}

fn in_literals() { [WEIGHTS[1], #{ step: STEPS[2] }] }

fn as_an_index() {
    let counts = [0, 0, 0, 0];
    counts[WEIGHTS[0]] += DOUBLED[2];
    counts
}

fn as_an_argument() { [0, 1, 2].extract(WEIGHTS[1]).len() + squares(DOUBLED[0]).len() }

fn in_a_method() { this[0] + WEIGHTS[this[1]] }

fn before_shadowing() {
    let WEIGHTS = WEIGHTS[2] + 1;
    WEIGHTS
}

fn after_shadowing() {
    let sum = 0;
    { let WEIGHTS = [100]; sum += WEIGHTS[0]; }
    for STEPS in 0..3 { sum += STEPS; }
    sum + WEIGHTS[0] + STEPS[1][1]
}

fn shadowed_by_a_parameter(WEIGHTS) { WEIGHTS[1] }

fn through_a_table(turn) {
    SEEN[turn] = 2 * turn;
    SEEN[turn]
}
