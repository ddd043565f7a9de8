//! The bot API. `reference` describes every name that is registered here.
//!
//! A helper charges about one operation for each 50 ns of its work. Bots are tuned to these
//! charges, so a released one may fall but never rise.

mod basics;
mod move_order;
mod outlook;
mod score_terms;
mod scorer;
mod search;
mod sets;
mod table;
mod values;

use std::cell::{Cell, RefCell};

use kob_rules::{Dice, Direction, Measured, Seed};
pub use move_order::ScriptMoveOrder;
use rhai::{Engine, Module};
pub use scorer::ScriptScorer;
pub use table::ScriptTable;
pub use values::{ScriptCell, ScriptGame, ScriptSnake, kind_of, preview, returned_direction};

use crate::meter;

thread_local! {
    /// The random numbers of the running turn.
    static DICE: RefCell<Dice> = RefCell::new(Dice::for_map(Seed::default()));
    static ANSWER: Cell<Option<Direction>> = const { Cell::new(None) };
}

pub fn install(engine: &mut Engine) {
    engine.register_global_module(module().into());
}

/// The functions and properties that a bot can name, for comparing with the reference.
pub fn names() -> Vec<String> {
    let mut engine = Engine::new_raw();
    install(&mut engine);
    let all = engine.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), false);
    // Rhai names a property `get$NAME`. Operators, indexers and `to_string` have no entry of their own.
    let names = all.iter().map(|name| name.trim_start_matches("get$"));
    let is_plain = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains('$');
    names.filter(is_plain).filter(|name| !name.starts_with("to_")).map(str::to_owned).collect()
}

fn module() -> Module {
    let mut api = Module::new();
    values::install(&mut api);
    basics::install(&mut api);
    search::install(&mut api);
    sets::install(&mut api);
    scorer::install(&mut api);
    move_order::install(&mut api);
    outlook::install(&mut api);
    table::install(&mut api);
    api
}

pub fn begin_turn(dice: Dice) {
    DICE.set(dice);
    ANSWER.set(None);
}

/// What the bot last gave to `answer`.
pub fn standing_answer() -> Option<Direction> {
    ANSWER.get()
}

fn flood_cost(steps: u32) -> u32 {
    1 + steps / 8
}

/// Pays for a flood and gives its answer.
#[inline]
fn pay_for_flood<T>(flood: Measured<T>) -> T {
    meter::spend(flood_cost(flood.steps));
    flood.value
}

/// Registers functions. All of them leave their arguments as they are, so they work on constants.
macro_rules! functions {
    ($api:ident; $($name:literal => $function:expr,)*) => {
        $(rhai::FuncRegistration::new($name).with_purity(true).set_into_module($api, $function);)*
    };
}

/// Registers read-only properties.
macro_rules! properties {
    ($api:ident; $($name:literal => $function:expr,)*) => {
        $(rhai::FuncRegistration::new_getter($name).set_into_module($api, $function);)*
    };
}

// These let the macros be imported by path.
use functions;
use properties;
