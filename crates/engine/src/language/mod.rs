//! The part of Rhai that bots get: no clock, no sleep, no `eval`, no imports, and nothing whose
//! result depends on the platform.

mod arrays;
mod maths;

use rhai::{Dynamic, Engine, packages::*};

pub fn install(engine: &mut Engine) {
    ArithmeticPackage::new().register_into_engine(engine);
    BasicStringPackage::new().register_into_engine(engine);
    BasicIteratorPackage::new().register_into_engine(engine);
    BasicFnPackage::new().register_into_engine(engine);
    BitFieldPackage::new().register_into_engine(engine);
    LogicPackage::new().register_into_engine(engine);
    BasicMathPackage::new().register_into_engine(engine);
    BasicArrayPackage::new().register_into_engine(engine);
    BasicMapPackage::new().register_into_engine(engine);
    MoreStringPackage::new().register_into_engine(engine);
    // The one function that we want from the package that also holds `sleep`.
    let take = rhai::FuncRegistration::new("take").with_purity(false);
    take.register_into_engine(engine, |value: &mut Dynamic| value.take());
    engine.disable_symbol("eval");

    // Rhai looks on the engine itself before it looks in packages, so these replace the packages'.
    arrays::install(engine);
    maths::install(engine);
}
