//! Running the draft, and looking into any turn of a game.

mod board_panel;
mod budget_graph;
mod debugger;
mod human_opponent;
mod inspector;
mod memory_text;
mod opened_record;
mod opponent_fields;
mod playing;
mod review_panel;
mod run_bar;
mod setup_memory;
mod stored_game;
mod submitted_game;
mod trace;

use self::trace::GameOrigin;
pub use self::{
    board_panel::BoardPanel, debugger::Debugger, inspector::Inspector, review_panel::ReviewPanel,
    run_bar::RunBar,
};
