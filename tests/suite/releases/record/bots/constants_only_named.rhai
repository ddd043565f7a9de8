// Its helpers name large top-level constants without reading them. A release may charge for that,
// and a later one may charge less.
const WEIGHTS = [3, 1, 4, 1, 5, 9, 2, 6];
const STEPS = [[-1, 0], [0, 1], [1, 0], [0, -1]];

fn choose(game) {
    this.in_a_comment = in_a_comment();
    this.in_plain_text = in_plain_text();
    this.as_a_property = as_a_property();
    this.as_a_local = as_a_local();
    this.as_a_closure_parameter = as_a_closure_parameter();
    game.safe_moves().get(0) ?? UP
}

fn in_a_comment() {
    // WEIGHTS is not needed here.
    1 /* Nor is STEPS. */
}

fn in_plain_text() { "WEIGHTS" + ` and STEPS` }

fn as_a_property() {
    let fields = #{ WEIGHTS: 2 };
    fields.WEIGHTS
}

fn as_a_local() {
    let WEIGHTS = [5];
    WEIGHTS[0]
}

fn as_a_closure_parameter() { [1, 2].map(|STEPS| STEPS + 1) }
