//! Running the draft, and looking into any turn of a game.

mod budget_graph;
mod debugger;
mod hand;
mod inspector;
mod memory_text;
mod opponents;
mod playing;
mod run_bar;
mod stage;
mod stored_game;
mod trace;

use self::trace::Origin;
pub use self::{
    debugger::Debugger,
    inspector::{Inspector, way_name},
    run_bar::RunBar,
    stage::Stage,
};
