use std::sync::Arc;

use kob_protocol::Pin;
use kob_rules::Direction;
use leptos::{ev::SubmitEvent, html, task::spawn_local};

use super::Tests;
use crate::{
    ui::{
        browser::Task,
        components::{ErrorNote, Prose},
        prelude::*,
        workshop::{bout::Turn, debug::way_name},
    },
    wording,
};

impl Tests {
    /// How many pass, for the tab's button.
    pub fn badge(self) -> impl IntoView {
        move || {
            let results: Vec<_> = self.pins.read().iter().map(|pin| self.passes(pin)).collect();
            let passed = results.iter().filter(|&&result| result == Some(true)).count();
            let class = match () {
                () if results.contains(&Some(false)) => "badge text-bg-danger",
                () if results.contains(&None) => "badge text-bg-secondary",
                () => "badge text-bg-success",
            };
            (!results.is_empty()).then(
                || view! { " "<span class=class>{format!("{passed}/{}", results.len())}</span> },
            )
        }
    }
}

#[component]
pub fn TestsPanel(tests: Tests) -> impl IntoView {
    let i18n = use_i18n();
    let rows = move || {
        tests.pins.get().into_iter().map(|pin| view! { <PinRow tests pin /> }).collect_view()
    };
    view! {
        <div class="turn-head">
            <p class="prompt">{t!(i18n, workshop.tests_about)}</p>
            <button class="btn btn-light btn-sm" hidden=move || tests.pins.read().is_empty() on:click=move |_| tests.run()>{t!(i18n, workshop.run_tests)}</button>
        </div>
        {move || tests.trouble.get().map(|code| view! { <ErrorNote code /> })}
        <ul class="rows pins">{rows}</ul>
    }
}

#[component]
fn PinRow(tests: Tests, pin: Pin) -> impl IntoView {
    let (i18n, id, name) = (use_i18n(), pin.id, pin.name.clone());
    let ways = pin.accepted.iter().map(|&way| way_name(way)).collect::<Vec<_>>().join(", ");
    let pin = StoredValue::new(pin);
    let badge = move || {
        let (class, word) = match tests.passes(&pin.read_value()) {
            Some(true) => ("badge text-bg-success", t_string!(i18n, workshop.passes)),
            Some(false) => ("badge text-bg-danger", t_string!(i18n, workshop.fails)),
            None => ("badge text-bg-secondary", "…"),
        };
        view! { <span class=class>{word}</span> }
    };
    let account = move || {
        let chosen = match tests.choices.read().get(&id) {
            Some(Ok(way)) => t_string!(i18n, workshop.pin_chose, way = way_name(*way)),
            Some(Err(failure)) => wording::problem(i18n.get_locale(), &failure.problem),
            None => String::new(),
        };
        format!("{} {chosen}", t_string!(i18n, workshop.accepts, ways = &ways))
    };
    view! {
        <li>
            {badge}
            <span class="grow"><strong>{name}</strong>" "<Prose text=Signal::derive(account) /></span>
            <button class="btn btn-light btn-sm" on:click=move |_| tests.open(&pin.get_value())>{t!(i18n, workshop.open)}</button>
            <button class="btn btn-light btn-sm" on:click=move |_| spawn_local(tests.remove(id))>{t!(i18n, workshop.remove)}</button>
        </li>
    }
}

/// Pins `turn`, with the moves that are ticked.
#[component]
pub fn PinForm(
    tests: Tests,
    turn: Memo<Option<Arc<Turn>>>,
    #[prop(into)] on_done: Callback<()>,
) -> impl IntoView {
    let (i18n, name, task) = (use_i18n(), NodeRef::<html::Input>::new(), Task::new());
    let (ticked, trouble, is_sending) =
        (RwSignal::new([false; 4]), RwSignal::new(None), RwSignal::new(false));
    let usual_name =
        move || t_string!(i18n, play.turn, turn = turn.get().map_or(0, |turn| turn.index() + 1));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some((turn, name)) = turn.get_untracked().zip(name.get_untracked()) else { return };
        let name =
            Some(name.value()).filter(|name| !name.trim().is_empty()).unwrap_or_else(usual_name);
        let ways = Direction::ALL.into_iter().filter(|&way| ticked.get_untracked()[way as usize]);
        let ways = ways.map(Direction::digit).collect();
        is_sending.set(true);
        task.start(async move {
            let added = tests.add(turn.request.clone(), name, ways).await;
            is_sending.set(false);
            added.map_or_else(|error| trouble.set(Some(error.code)), |()| on_done.run(()));
        });
    };
    let boxes = Direction::ALL.map(|way| view! {
        <label>
            <input type="checkbox" class="form-check-input" on:change=move |event| ticked.write()[way as usize] = event_target_checked(&event) />
            " "{way_name(way)}
        </label>
    });
    let is_unsaved = move || tests.document.id.get().is_none();
    view! {
        <form class="actions pin-form" on:submit=submit>
            <span>{t!(i18n, workshop.accept)}</span>
            {boxes}
            <input class="form-control form-control-sm" node_ref=name placeholder=usual_name aria-label=t!(i18n, workshop.pin_name) />
            <button class="btn btn-primary btn-sm" disabled=move || is_unsaved() || is_sending.get() || !ticked.get().contains(&true)>{t!(i18n, workshop.pin)}</button>
            <Show when=is_unsaved><p class="prompt whole-row">{t!(i18n, workshop.save_to_pin)}</p></Show>
        </form>
        {move || trouble.get().map(|code| view! { <ErrorNote code /> })}
    }
}
