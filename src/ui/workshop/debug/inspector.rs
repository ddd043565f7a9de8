//! What the bot did on the turn on show.

use std::sync::Arc;

use kob_rules::Direction;

use super::{Debugger, GameOrigin, budget_graph::budget_share, memory_text::memory_text};
use crate::ui::{
    components::{FailureNote, TextWithCode},
    prelude::*,
    workshop::{
        bot_turn::BotTurn,
        improve::{PinForm, PinnedTests},
        tools::Tool,
    },
};

#[component]
pub fn Inspector(debugger: Debugger, tests: PinnedTests) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { turn, rerun, is_busy, tools, .. } = debugger;
    let has_turn = Memo::new(move |_| turn.read().is_some());
    let is_pinning = RwSignal::new(false);
    let choice_name = move |turn: &BotTurn| {
        turn.choice().map_or(t_string!(i18n, workshop.no_move), Direction::name)
    };
    let headline = move || {
        let (turn, before) = turn.get().map(|turn| (turn.index() + 1, choice_name(&turn)))?;
        Some(match rerun.get() {
            Some(rerun) => {
                t_string!(i18n, workshop.rerun_chose, turn, way = choice_name(&rerun), before)
            }
            None => t_string!(i18n, workshop.chose, turn, way = before),
        })
    };
    let hint = move || match debugger.trace.read().origin {
        GameOrigin::Blank => t_string!(i18n, workshop.inspector_about).to_owned(),
        _ if is_busy.get() => t_string!(i18n, workshop.computing).to_owned(),
        _ => t_string!(i18n, workshop.not_computed).to_owned(),
    };

    view! {
        <Show when=move || has_turn.get() fallback=move || view! { <p class="prompt"><TextWithCode text=Signal::derive(hint) /></p> }>
            <header class="turn-head">
                <h2>{headline}</h2>
                <div class="actions" hidden=move || !tools.has(Tool::Rerun)>
                    <button class="btn btn-light btn-sm" on:click=move |_| debugger.rerun_turn()>{t!(i18n, workshop.rerun)}</button>
                    <button class="btn btn-light btn-sm" on:click=move |_| debugger.play_on()>{t!(i18n, workshop.play_on)}</button>
                    <button class="btn btn-light btn-sm" hidden=move || !tools.has(Tool::Tests) aria-expanded=move || is_pinning.get().to_string() on:click=move |_| is_pinning.set(!is_pinning.get())>{t!(i18n, workshop.pin_position)}</button>
                </div>
            </header>
            <Show when=move || is_pinning.get()><PinForm tests turn on_done=move || is_pinning.set(false) /></Show>
            {move || rerun.get().or(turn.get()).map(|turn| view! { <TurnDetails debugger turn /> })}
        </Show>
    }
}

#[component]
fn TurnDetails(debugger: Debugger, turn: Arc<BotTurn>) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { document, tools, .. } = debugger;
    let ops = turn.report.ops;
    let ms = format!("{:.1}", turn.ms);
    let percent = format!("{:.1}", 100.0 * budget_share(&turn));
    let code = StoredValue::new(turn.code.clone());
    let is_the_draft = Memo::new(move |_| *code.read_value() == document.code.get());
    let failure = turn.failure().cloned().map(|failure| {
        let jump = Callback::new(move |place| document.editor.go_to(place));
        let fix = Callback::new(move |fix| document.editor.apply_fix(&fix));
        move || view! { <FailureNote failure=failure.clone() code=code.get_value() nostrip:on_jump=is_the_draft.get().then_some(jump) nostrip:on_fix=(is_the_draft.get() && !tools.is_read_only).then_some(fix) /> }
    });
    // A stored game stands as it was played, even if this computer hits a limit that the server did not.
    let recorded_move = debugger.trace.with_untracked(|trace| {
        let moves = trace.record.steps.get(turn.index())?;
        Some(moves[trace.seat])
    });
    let is_rerun = debugger.rerun.read_untracked().is_some();
    let differing_move =
        recorded_move.filter(|&direction| !is_rerun && turn.choice() != Ok(direction));
    let is_from_a_file = debugger.trace.read_untracked().origin == super::GameOrigin::File;
    let played_otherwise = move |way: &'static str| match is_from_a_file {
        true => t_string!(i18n, analysis.recorded_move, way),
        false => t_string!(i18n, workshop.played_otherwise, way),
    };
    let notes = &turn.report.notes;
    let marks = notes.marks.iter().map(|mark| format!("{:?} {}", mark.cell, mark.label));
    let note_box = move |class: &'static str, name: Signal<&'static str>, text: String| {
        (!text.is_empty())
            .then(|| view! { <div><h3>{name}</h3><pre class=class tabindex="0">{text}</pre></div> })
    };
    let memory =
        turn.report.memory.0.as_ref().map(|_| memory_text(&turn.report.memory)).unwrap_or_default();

    view! {
        <p class="prompt cost" hidden=move || !tools.has(Tool::Budget)>
            {move || t_string!(i18n, workshop.cost, ops, percent = &percent, ms = &ms)}
            <Show when=move || !is_the_draft.get()>" "{t!(i18n, workshop.other_code)}</Show>
        </p>
        {differing_move.map(|direction| view! { <p class="alert alert-warning">{move || played_otherwise(direction.name())}</p> })}
        <div class="notes">
            {failure}
            {note_box("log", Signal::derive(t!(i18n, workshop.log)), notes.log.clone())}
            {note_box("marks", Signal::derive(t!(i18n, workshop.marks)), marks.collect::<Vec<_>>().join("\n"))}
            {move || note_box("memory", Signal::derive(t!(i18n, workshop.memory)), memory.clone()).filter(|_| tools.has(Tool::Memory))}
        </div>
        {notes.cut_short.then(|| view! { <p class="prompt">{t!(i18n, workshop.cut_short)}</p> })}
    }
}
