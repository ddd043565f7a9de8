use kob_protocol::{Format, SWISS_ROUNDS};
use leptos::ev::SubmitEvent;
use leptos_router::hooks::use_query_map;

use super::{
    format_name,
    settings::{NameFields, WallsField, walls_in},
};
use crate::{
    api::tournaments::create_tournament,
    ui::{
        browser::use_go_to,
        components::{
            AllowedBotsField, Checkbox, DeadlineField, HouseChoices, Requests, SignInFirst,
            SubmitButton, Submitted, with_offset,
        },
        prelude::*,
    },
};

const FORMATS: [(Format, &str); 4] = [
    (Format::RoundRobin, "round_robin"),
    (Format::Gauntlet, "gauntlet"),
    (Format::Knockout, "knockout"),
    (Format::Swiss, "swiss"),
];

fn format_named(name: &str) -> Format {
    FORMATS
        .into_iter()
        .find(|&(_, value)| value == name)
        .map(|(format, _)| format)
        .unwrap_or_default()
}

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
            format_named(&form.text("format")),
            form.house_bots(),
            form.is_ticked("collects_code"),
            class,
            form.text("description"),
            walls_in(&form).unwrap_or_default(),
            form.text("rounds").parse().ok(),
            form.is_ticked("private"),
            form.is_ticked("holds_results"),
            form.allowed_bots(),
        );
        requests.send(created, move |made| {
            go_to(&format!("/tournaments/{}?key={}", made.id, made.key.unwrap_or_default()))
        });
    };
    let format = RwSignal::new(Format::default());
    let formats = FORMATS.map(|(format, value)| view! { <option value=value>{move || format_name(i18n, format)}</option> });
    let about_the_format = move || match format.get() {
        Format::RoundRobin => t_string!(i18n, tournament.about_round_robin),
        Format::Gauntlet => t_string!(i18n, tournament.about_gauntlet),
        Format::Knockout => t_string!(i18n, tournament.about_knockout),
        Format::Swiss => t_string!(i18n, tournament.about_swiss),
    };

    view! {
        <Title text=t!(i18n, tournament.create) />
        <form class="panel narrow" on:submit=submit>
            <h1>{t!(i18n, tournament.create)}</h1>
            <p hidden=class.is_none()>{t!(i18n, class.tournament_about)}</p>
            <NameFields />
            <DeadlineField label=t!(i18n, tournament.deadline_label) />
            <label class="mb-1">
                {t!(i18n, tournament.format)}
                <select class="form-select" name="format" on:change=move |event| format.set(format_named(&event_target_value(&event)))>{formats}</select>
            </label>
            <p class="prompt">{about_the_format}</p>
            <Show when=move || format.get() == Format::Swiss>
                <label>
                    {t!(i18n, tournament.rounds_label)}
                    <input class="form-control" type="number" name="rounds" min=*SWISS_ROUNDS.start() max=*SWISS_ROUNDS.end() />
                </label>
            </Show>
            <label>
                {t!(i18n, tournament.games_label)}
                <input class="form-control" type="number" name="games" value="2" min="2" step="2" required />
            </label>
            <WallsField />
            <AllowedBotsField />
            <fieldset>
                <legend>{t!(i18n, tournament.yardsticks)}</legend>
                <HouseChoices />
            </fieldset>
            <Checkbox name="holds_results" label=t!(i18n, tournament.hold_label) />
            <Checkbox name="private" label=t!(i18n, tournament.private_label) />
            <Checkbox name="collects_code" label=t!(i18n, tournament.collect_label) />
            {requests.note()}
            <SubmitButton label=t!(i18n, tournament.make) requests />
        </form>
    }
    .into_any()
}
