//! The workshop: a bot's editor beside the board. Games run in web workers, on the engine that the
//! server has.

mod bot_turn;
mod debug;
mod improve;
mod learn;
mod opponent;
mod series;
mod write;

use kob_protocol::{BotId, Workbench};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use self::{
    debug::{BoardPanel, Debugger, Inspector, RunBar},
    improve::{Comparison, ComparisonPanel, History, PinnedTests, TestsPanel},
    learn::Lessons,
    write::{BotDocument, BotForm},
};
pub use self::{learn::nearest_lesson, write::StartingPoint};
use super::{browser::on_window, prelude::*, progress::lesson_in_url, workers::Workers};

/// `on_created` runs when a new bot is first saved.
#[component]
pub fn Workshop(
    bench: Workbench,
    starting_point: StartingPoint,
    on_created: Callback<BotId>,
) -> impl IntoView {
    let workers = Workers::new();
    let lesson = lesson_in_url();
    let is_guest = Viewer::get().id.get_untracked().is_none();
    Effect::new(move || workers.warm());
    let document =
        BotDocument::new(bench.bot, starting_point, bench.draft_key, workers, on_created);
    let debugger = Debugger::new(document, workers, bench.budget);
    let tests = PinnedTests::new(document, debugger);
    let comparison = Comparison::new(document, debugger);

    let tab = RwSignal::new(Tab::Turn);
    Effect::watch(move || debugger.games_opened.track(), move |(), _, _| tab.set(Tab::Turn), false);
    on_window("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let is_shortcut = (key.ctrl_key() || key.meta_key()) && !key.alt_key();
        if !is_shortcut {
            return;
        }
        match key.key().as_str() {
            "s" | "S" if is_guest => {}
            "s" | "S" => document.start_saving(),
            "Enter" => debugger.run(),
            _ => return,
        }
        key.prevent_default();
    });

    view! {
        <div class="workshop">
            <Show when=move || lesson.get().is_some()><Lessons debugger /></Show>
            <BotForm document run_failure=debugger.failure_in_draft() />
            <div class="bench">
                <RunBar debugger own_bots=bench.own_bots />
                <BoardPanel debugger />
                <Tabs tab tests />
                <section class="panel tab">
                    {move || match tab.get() {
                        Tab::Turn => view! { <Inspector debugger tests /> }.into_any(),
                        Tab::Tests => view! { <TestsPanel tests /> }.into_any(),
                        Tab::Compare => view! { <ComparisonPanel comparison /> }.into_any(),
                        Tab::History => view! { <History document /> }.into_any(),
                    }}
                </section>
            </div>
        </div>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Turn,
    Tests,
    Compare,
    History,
}

#[component]
fn Tabs(tab: RwSignal<Tab>, tests: PinnedTests) -> impl IntoView {
    let i18n = use_i18n();
    let buttons = [Tab::Turn, Tab::Tests, Tab::Compare, Tab::History].map(|this| {
        let name = move || match this {
            Tab::Turn => t_string!(i18n, workshop.this_turn),
            Tab::Tests => t_string!(i18n, workshop.tests),
            Tab::Compare => t_string!(i18n, workshop.is_it_better),
            Tab::History => t_string!(i18n, workshop.history),
        };
        view! {
            <button class="btn btn-light btn-sm" aria-pressed=move || (tab.get() == this).to_string() on:click=move |_| tab.set(this)>
                {name}
                {(this == Tab::Tests).then(|| tests.badge())}
            </button>
        }
    });
    view! { <div class="btn-group tabs">{buttons}</div> }
}
