//! Float functions from `libm`. The platform's own differ in the last bit, and one bit can change
//! a move.

use rhai::Engine;

type Function = fn(f64) -> f64;

const FUNCTIONS: [(&str, Function); 15] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
];

pub fn install(engine: &mut Engine) {
    for (name, function) in FUNCTIONS {
        engine.register_fn(name, function);
    }
    engine
        .register_fn("atan", libm::atan2)
        .register_fn("hypot", libm::hypot)
        .register_fn("log", |x: f64, base: f64| libm::log(x) / libm::log(base));
}

/// Rhai evaluates `**` inline with `f64::powf`, where no registered function reaches. That calls
/// the C function `pow`, which is libm's in WebAssembly. This makes it libm's here too.
#[cfg(not(target_arch = "wasm32"))]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
