//! The part of Rhai that bots get: no clock, no sleep, no `eval`, no imports, and nothing whose
//! result depends on the platform.

mod arrays;
mod maths;

use rhai::{Dynamic, Engine, packages::*};

// One package, because Rhai asks every package for the name of a type on each call of a method.
rhai::def_package! {
    pub Language(_module): ArithmeticPackage, BasicStringPackage, BasicIteratorPackage, BasicFnPackage,
        BitFieldPackage, LogicPackage, BasicMathPackage, BasicArrayPackage, BasicMapPackage,
        MoreStringPackage {}
}

pub fn install(engine: &mut Engine) {
    Language::new().register_into_engine(engine);
    // The one function that we want from the package that also holds `sleep`.
    let take = rhai::FuncRegistration::new("take").with_purity(false);
    take.register_into_engine(engine, |value: &mut Dynamic| value.take());
    engine.disable_symbol("eval");

    // Rhai looks on the engine itself before it looks in packages, so these replace the packages'.
    arrays::install(engine);
    maths::install(engine);
}
