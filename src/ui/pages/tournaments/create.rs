use kob_protocol::Format;
use leptos::ev::SubmitEvent;
use leptos_router::hooks::use_query_map;

use crate::{
    api::tournaments::create_tournament,
    ui::{
        browser::use_go_to,
        components::{
            Checkbox, DeadlineField, HouseChoices, Requests, SignInFirst, SubmitButton, Submitted,
            with_offset,
        },
        prelude::*,
    },
};

#[component]
pub fn NewTournamentPage() -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    if Viewer::get().id.get_untracked().is_none() {
        return view! { <SignInFirst /> }.into_any();
    }
    let class = use_query_map().read_untracked().get_str("class").and_then(|id| id.parse().ok());
    let submit = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let created = create_tournament(
            form.text("name"),
            with_offset(&form.text("deadline")),
            form.text("games").parse().unwrap_or_default(),
            if form.text("format") == "gauntlet" { Format::Gauntlet } else { Format::RoundRobin },
            form.house_bots(),
            form.is_ticked("collects_code"),
            class,
        );
        requests.send(created, move |made| {
            go_to(&format!("/tournaments/{}?key={}", made.id, made.key.unwrap_or_default()))
        });
    };

    view! {
        <Title text=t!(i18n, tournament.create) />
        <form class="panel narrow" on:submit=submit>
            <h1>{t!(i18n, tournament.create)}</h1>
            <p hidden=class.is_none()>{t!(i18n, class.tournament_about)}</p>
            <label>
                {t!(i18n, tournament.name)}
                <input class="form-control" name="name" required />
            </label>
            <DeadlineField label=t!(i18n, tournament.deadline_label) />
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
                <HouseChoices />
            </fieldset>
            <Checkbox name="collects_code" label=t!(i18n, tournament.collect_label) />
            <p class="prompt">{t!(i18n, tournament.limits)}</p>
            {requests.note()}
            <SubmitButton label=t!(i18n, tournament.make) requests />
        </form>
    }
    .into_any()
}
