//! The workshop: a bot's editor beside the board. Games run in web workers, on the engine that the
//! server has.

mod bot_turn;
mod debug;
mod improve;
mod learn;
mod opponent;
mod review;
mod series;
mod splitter;
mod tabs;
mod tools;
mod write;

use kob_protocol::{BotId, BotKind, LessonProgress, Workbench};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;

use self::{
    debug::{BoardPanel, Debugger, RunBar},
    learn::{Lessons, Progress},
    splitter::{Side, Splitter},
    tabs::Tabs,
    tools::Tools,
    write::{BotDocument, BotForm, Event},
};
pub use self::{learn::lesson_to_open, review::Review, write::has_a_draft};
use super::{
    browser::{on_window, shortcut_key},
    prelude::*,
    workers::Workers,
};

/// All that the workshop opens with.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorkshopData {
    pub bench: Workbench,
    /// The code of a bot that is not saved yet.
    pub starter: String,
    /// `None` outside the lessons.
    pub progress: Option<LessonProgress>,
}

/// `on_moved` is told the bot and the lesson that the page's address should name.
#[component]
pub fn Workshop(
    data: WorkshopData,
    on_moved: Callback<(Option<BotId>, Option<usize>)>,
) -> impl IntoView {
    let WorkshopData { bench, starter, progress } = data;
    let workers = Workers::new();
    let is_guest = Viewer::get().id.get_untracked().is_none();
    Effect::new(move || workers.warm());
    let opened_bot = bench.bot.as_ref().map(|bot| bot.id);
    let is_the_lessons_bot = progress.as_ref().is_some_and(|progress| progress.bot == opened_bot);
    let document = BotDocument::new(&bench, starter, is_the_lessons_bot, workers);
    let progress = progress.map(|progress| Progress::new(progress, document, bench.draft_key));
    let lesson = Memo::new(move |_| progress.map(|progress| progress.lesson.get()));
    let tools = Tools { lesson, is_read_only: false };
    let debugger = Debugger::new(document, tools, workers, bench.budget);
    Effect::new(move || {
        if progress.is_none_or(|progress| progress.is_loaded.get()) {
            on_moved.run((document.id.get(), lesson.get()));
        }
    });

    let is_remote = document.kind == BotKind::Remote;
    on_window("keydown", move |event| {
        match event.dyn_ref().and_then(shortcut_key).as_deref() {
            Some("s") if is_guest => {}
            Some("s") => document.apply(Event::Save),
            Some("enter") if !is_remote => debugger.run(),
            _ => return,
        }
        event.prevent_default();
    });

    // Its turns cannot be run here, so it has only a title and a description to edit.
    if is_remote {
        return view! { <div class="panel narrow remote-form"><BotForm document tools run_failure=debugger.failure_in_draft() /></div> }.into_any();
    }
    let bench_width = if progress.is_some() { "lesson-bench-width" } else { "bench-width" };
    view! {
        <div class="workshop" class:of-a-module={document.kind == BotKind::Wasm}>
            {progress.map(|progress| view! {
                <Lessons debugger progress />
                <Splitter name="lesson-width" side=Side::Left />
            })}
            <div class="writing">
                <BotForm document tools run_failure=debugger.failure_in_draft() />
                <Tabs debugger />
            </div>
            <Splitter name=bench_width side=Side::Right />
            <BoardPanel debugger><RunBar debugger own_bots=bench.own_bots /></BoardPanel>
        </div>
    }
    .into_any()
}
