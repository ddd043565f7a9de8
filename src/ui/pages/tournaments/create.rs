use js_sys::Date;
use kob_protocol::{Format, House};
use leptos::{ev::SubmitEvent, html};
use web_sys::FormData;

use crate::{
    api::tournaments::create_tournament,
    ui::{
        browser::use_go_to,
        components::{Requests, SignInFirst},
        prelude::*,
    },
};

const DAY_MS: f64 = 86_400_000.0;

#[component]
pub fn NewTournamentPage() -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    if Viewer::get().id.get_untracked().is_none() {
        return view! { <SignInFirst /> }.into_any();
    }
    let deadline = NodeRef::<html::Input>::new();
    let is_hydrated = RwSignal::new(false);
    // Only the browser knows the reader's zone, so the form waits for it.
    Effect::new(move || {
        is_hydrated.set(true);
        if let Some(field) = deadline.get()
            && field.value().is_empty()
        {
            field.set_value(&this_time_tomorrow());
        }
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Ok(form) = FormData::new_with_form(&event_target(&event)) else { return };
        let field = |name: &str| form.get(name).as_string().unwrap_or_default();
        let house = House::ALL.map(House::name).into_iter().filter(|name| form.has(name));
        let created = create_tournament(
            field("name"),
            in_utc(&field("deadline")),
            field("games").parse().unwrap_or_default(),
            if field("format") == "gauntlet" { Format::Gauntlet } else { Format::RoundRobin },
            house.collect::<Vec<_>>().join(","),
            form.has("collects_code"),
        );
        requests.send(created, move |made| {
            go_to(&format!("/tournaments/{}?key={}", made.id, made.key.unwrap_or_default()))
        });
    };
    let house_bots = House::ALL.map(|house| view! {
        <label class="fw-normal"><input type="checkbox" class="form-check-input" name=house.name() />" "{house.name()}</label>
    });

    view! {
        <Title text=t!(i18n, tournament.create) />
        <form class="panel narrow" on:submit=submit>
            <h1>{t!(i18n, tournament.create)}</h1>
            <label>
                {t!(i18n, tournament.name)}
                <input class="form-control" name="name" required />
            </label>
            <label>
                {t!(i18n, tournament.deadline_label)}
                <input class="form-control" type="datetime-local" name="deadline" required node_ref=deadline />
            </label>
            <label>
                {t!(i18n, tournament.format)}
                <select class="form-select" name="format">
                    <option value="round_robin">{t!(i18n, tournament.round_robin)}</option>
                    <option value="gauntlet">{t!(i18n, tournament.gauntlet)}</option>
                </select>
            </label>
            <label>
                {t!(i18n, tournament.games_label)}
                <input class="form-control" type="number" name="games" value="2" min="2" step="2" required />
            </label>
            <fieldset>
                <legend>{t!(i18n, tournament.yardsticks)}</legend>
                <div class="actions">{house_bots}</div>
            </fieldset>
            <label class="fw-normal">
                <input type="checkbox" class="form-check-input" name="collects_code" />
                " "{t!(i18n, tournament.collect_label)}
            </label>
            <p class="prompt">{t!(i18n, tournament.limits)}</p>
            {requests.note()}
            <button class="btn btn-primary" disabled=move || !is_hydrated.get() || requests.is_pending.get()>{t!(i18n, tournament.make)}</button>
        </form>
    }
    .into_any()
}

/// As a `datetime-local` field holds it.
fn this_time_tomorrow() -> String {
    let local = Date::now() + DAY_MS - Date::new_0().get_timezone_offset() * 60_000.0;
    let iso = String::from(Date::new(&local.into()).to_iso_string());
    iso.chars().take("2026-01-31T08:00".len()).collect()
}

/// Empty if `local` is not a valid time, which the server then refuses.
fn in_utc(local: &str) -> String {
    let moment = Date::new(&local.into());
    if moment.get_time().is_nan() { String::new() } else { moment.to_iso_string().into() }
}
