//! Keeps a bot's opponent, seat and seed through a reload.

use kob_protocol::BotId;
use kob_rules::{Seat, Seed};

use super::Debugger;
use crate::ui::{
    prelude::*,
    workshop::{
        opponent::WorkshopOpponent,
        tools::Tool,
        write::{Browser, ThisBrowser},
    },
};

type Setup = (WorkshopOpponent, Seat, Option<Seed>);

pub fn remember_the_setup(debugger: Debugger) {
    // A lesson sets its own.
    if !untrack(|| debugger.tools.has(Tool::Setup)) {
        return;
    }
    let user = Viewer::get().id.get_untracked();
    let name = move |bot: Option<BotId>| format!("setup/{user:?}/{bot:?}");
    let Debugger { opponent, seat, seed, document, .. } = debugger;
    Effect::new(move |last: Option<()>| {
        let stored = ThisBrowser.read_in_tab(&name(document.id.get())).filter(|_| last.is_none());
        if let Some(setup) = stored.and_then(|json| serde_json::from_str::<Setup>(&json).ok()) {
            opponent.set(setup.0);
            seat.set(setup.1);
            seed.set(setup.2);
        }
        let setup: Setup = (opponent.get(), seat.get(), seed.get());
        // Kept code does not outlast the page.
        if setup.0 != WorkshopOpponent::Kept && setup.2.is_some() {
            let json = serde_json::to_string(&setup).unwrap_or_default();
            ThisBrowser.write_in_tab(&name(document.id.get()), &json);
        }
    });
}
