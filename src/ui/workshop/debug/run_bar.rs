//! The form that sets up a game in the workshop, and runs it.

use kob_protocol::OwnBot;
use kob_rules::{Seat, Seed};
use leptos::{ev::SubmitEvent, html};

use super::{
    Debugger, GameOrigin, debugger::new_record, opponent_fields::OpponentFields,
    setup_memory::remember_the_setup, stored_game::open_the_game_in_url,
    submitted_game::open_the_submitted_game_in_url,
};
use crate::ui::{
    browser::random_bits,
    components::{ErrorNote, colour_name},
    prelude::*,
    workshop::tools::Tool,
};

/// A new map's seed is below this, so that it is easy to read out and to type.
const NEW_SEED_LIMIT: u64 = 1_000_000;

#[component]
pub fn RunBar(debugger: Debugger, own_bots: Vec<OwnBot>) -> impl IntoView {
    let i18n = use_i18n();
    let seed_field = NodeRef::<html::Input>::new();
    let Debugger { seed, seat, is_busy, tools, .. } = debugger;
    remember_the_setup(debugger);
    let has_setup = untrack(|| tools.has(Tool::Setup));
    open_the_game_in_url(debugger);
    open_the_submitted_game_in_url(debugger);

    let typed_seed = move || seed_field.get_untracked()?.value().trim().parse::<Seed>().ok();
    // Shows a seed that was set from elsewhere and, until something has been run, its map.
    Effect::new(move |_| {
        let seed = seed.get()?;
        if let Some(field) = seed_field.get()
            && typed_seed() != Some(seed)
        {
            field.set_value(&seed.to_string());
        }
        if debugger.trace.read_untracked().origin == GameOrigin::Blank {
            debugger.trace.write().record = new_record(seed, debugger.budget.get_untracked());
        }
        Some(())
    });
    let run = move |event: SubmitEvent| {
        event.prevent_default();
        debugger.run();
    };
    let new_map = move |_| {
        seed.set(Some(Seed::from_bits(random_bits() % NEW_SEED_LIMIT)));
        debugger.run();
    };
    let seats = Seat::BOTH.map(|this| view! {
        <option value=format!("{this:?}") prop:selected=move || seat.get() == this>{move || colour_name(i18n, this)}</option>
    });
    let choose_seat =
        move |event| seat.set(if event_target_value(&event) == "B" { Seat::B } else { Seat::A });

    view! {
        <form class="run-bar" autocomplete="off" on:submit=run>
            {has_setup.then(|| view! {
                <OpponentFields debugger own_bots />
                <label>
                    <span>{t!(i18n, workshop.seat)}</span>
                    <select class="form-select form-select-sm" on:change=choose_seat>{seats}</select>
                </label>
                <label class="seed">
                    <span>{t!(i18n, workshop.seed)}</span>
                    <input class="form-control form-control-sm" class:is-invalid=move || seed.get().is_none() inputmode="numeric" value="1" node_ref=seed_field on:input=move |_| seed.set(typed_seed()) />
                </label>
            })}
            <div class="actions">
                <button class="btn btn-primary" class:btn-sm=has_setup data-icon="play" title="Ctrl+Enter">{t!(i18n, workshop.run)}</button>
                <button type="button" class="btn btn-light btn-sm" hidden=move || !tools.has(Tool::NewMap) on:click=new_map>{t!(i18n, workshop.new_map)}</button>
                <button type="button" class="btn btn-light btn-sm" hidden=move || !has_setup && !is_busy.get() disabled=move || !is_busy.get() on:click=move |_| debugger.stop()>{t!(i18n, workshop.stop)}</button>
            </div>
        </form>
        <Show when=move || seed.get().is_none()>
            <p class="alert alert-danger" role="alert">{t!(i18n, workshop.bad_seed)}</p>
        </Show>
        {move || debugger.error.get().map(|code| view! { <ErrorNote code /> })}
    }
}
