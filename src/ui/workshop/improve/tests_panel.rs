//! The Tests tab, and the form that pins a position as a test.

use std::sync::Arc;

use kob_protocol::Pin;
use kob_rules::Direction;
use leptos::{ev::SubmitEvent, html, task::spawn_local};

use super::PinnedTests;
use crate::{
    ui::{
        browser::Task,
        components::{ErrorNote, TextWithCode},
        prelude::*,
        workshop::bot_turn::BotTurn,
    },
    wording,
};

impl PinnedTests {
    /// How many pass, for the tab's button.
    pub fn badge(self) -> impl IntoView {
        move || {
            let results: Vec<_> = self.pins.read().iter().map(|pin| self.passes(pin)).collect();
            let passed = results.iter().filter(|&&result| result == Some(true)).count();
            let class = if results.contains(&Some(false)) {
                "badge text-bg-danger"
            } else if results.contains(&None) {
                "badge text-bg-secondary"
            } else {
                "badge text-bg-success"
            };
            let passed = if self.is_stale() { "?".to_owned() } else { passed.to_string() };
            (!results.is_empty()).then(
                || view! { " "<span class=class>{format!("{passed}/{}", results.len())}</span> },
            )
        }
    }
}

#[component]
pub fn TestsPanel(tests: PinnedTests) -> impl IntoView {
    let i18n = use_i18n();
    let rows = move || {
        tests.pins.get().into_iter().map(|pin| view! { <PinRow tests pin /> }).collect_view()
    };
    view! {
        <div class="turn-head">
            <p class="prompt">{t!(i18n, workshop.tests_about)}</p>
            <button class="btn btn-light btn-sm" hidden=move || tests.pins.read().is_empty() on:click=move |_| tests.run()>{t!(i18n, workshop.run_tests)}</button>
        </div>
        {move || tests.error.get().map(|code| view! { <ErrorNote code /> })}
        <ul class="rows pins">{rows}</ul>
    }
}

#[component]
fn PinRow(tests: PinnedTests, pin: Pin) -> impl IntoView {
    let i18n = use_i18n();
    let id = pin.id;
    let name = pin.name.clone();
    let directions =
        pin.accepted.iter().map(|&direction| direction.name()).collect::<Vec<_>>().join(", ");
    let pin = StoredValue::new(pin);
    let badge = move || {
        let (class, word) = match tests.passes(&pin.read_value()) {
            Some(true) => ("badge text-bg-success", t_string!(i18n, workshop.passes)),
            Some(false) => ("badge text-bg-danger", t_string!(i18n, workshop.fails)),
            None if tests.is_stale() => {
                ("badge text-bg-secondary", t_string!(i18n, workshop.out_of_date))
            }
            None => ("badge text-bg-secondary", "…"),
        };
        view! { <span class=class>{word}</span> }
    };
    let description = move || {
        let chosen = match tests.choices.read().get(&id).filter(|_| !tests.is_stale()) {
            Some(Ok(direction)) => {
                t_string!(i18n, workshop.pin_chose, way = direction.name())
            }
            Some(Err(failure)) => wording::problem(i18n.get_locale(), &failure.problem),
            None => String::new(),
        };
        format!("{} {chosen}", t_string!(i18n, workshop.accepts, ways = &directions))
    };
    view! {
        <li>
            {badge}
            <span class="grow"><strong>{name}</strong>" "<TextWithCode text=Signal::derive(description) /></span>
            <button class="btn btn-light btn-sm" on:click=move |_| tests.open(&pin.get_value())>{t!(i18n, workshop.open)}</button>
            <button class="btn btn-light btn-sm" on:click=move |_| spawn_local(tests.remove(id))>{t!(i18n, workshop.remove)}</button>
        </li>
    }
}

/// Pins `turn`, with the moves that are ticked.
#[component]
pub fn PinForm(
    tests: PinnedTests,
    turn: Memo<Option<Arc<BotTurn>>>,
    #[prop(into)] on_done: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let name = NodeRef::<html::Input>::new();
    let task = Task::new();
    let ticked = RwSignal::new([false; 4]);
    let error = RwSignal::new(None);
    let is_sending = RwSignal::new(false);
    let default_name =
        move || t_string!(i18n, play.turn, turn = turn.get().map_or(0, |turn| turn.index() + 1));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some((turn, name)) = turn.get_untracked().zip(name.get_untracked()) else { return };
        let typed = name.value();
        let name = if typed.trim().is_empty() { default_name() } else { typed };
        let directions = Direction::ALL
            .into_iter()
            .filter(|&direction| ticked.get_untracked()[direction as usize]);
        let directions = directions.map(Direction::digit).collect();
        is_sending.set(true);
        task.start(async move {
            let added = tests.add(turn.request.clone(), name, directions).await;
            is_sending.set(false);
            match added {
                Ok(()) => on_done.run(()),
                Err(refusal) => error.set(Some(refusal.code)),
            }
        });
    };
    let boxes = Direction::ALL.map(|direction| view! {
        <label>
            <input type="checkbox" class="form-check-input" on:change=move |event| ticked.write()[direction as usize] = event_target_checked(&event) />
            " "{direction.name()}
        </label>
    });
    let is_unsaved = move || tests.document.id.get().is_none();
    view! {
        <form class="actions pin-form" on:submit=submit>
            <span>{t!(i18n, workshop.accept)}</span>
            {boxes}
            <input class="form-control form-control-sm" node_ref=name placeholder=default_name aria-label=t!(i18n, workshop.pin_name) />
            <button class="btn btn-primary btn-sm" disabled=move || is_unsaved() || is_sending.get() || !ticked.get().contains(&true)>{t!(i18n, workshop.pin)}</button>
            <Show when=is_unsaved><p class="prompt whole-row">{t!(i18n, workshop.save_to_pin)}</p></Show>
        </form>
        {move || error.get().map(|code| view! { <ErrorNote code /> })}
    }
}
