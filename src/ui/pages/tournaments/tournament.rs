use kob_protocol::{Format, Phase, Tournament, TournamentId, TournamentView};
use leptos_router::hooks::use_query_map;

use super::{
    PhaseBadge,
    entry::EntryPanel,
    organiser::OrganiserPanel,
    tables::{CrossTable, Standings},
};
use crate::{
    api::tournaments::get_tournament,
    ui::{
        browser::poll,
        components::{LocalTime, loaded, page_number, path_id},
        prelude::*,
    },
};

const REFRESH_MS: u32 = 3000;

#[component]
pub fn TournamentPage() -> impl IntoView {
    let id = path_id::<TournamentId>("id");
    let query = use_query_map();
    let page = page_number("page");
    let key = Memo::new(move |_| query.read().get("key"));
    let first = Resource::new(
        move || (id.get(), key.get(), page.get()),
        |(id, key, page)| async move { get_tournament(id?, key, page).await },
    );
    loaded(first, move |first| view! { <TournamentDetails first key=key.get() /> })
}

/// It keeps itself up to date, a part at a time, so that an open menu or dialog stays open.
#[component]
fn TournamentDetails(first: TournamentView, key: Option<String>) -> impl IntoView {
    let i18n = use_i18n();
    let tournament = first.tournament.clone();
    let page = first.crosstable.page;
    let Tournament { id, format, games_per_pairing: games, collects_code, .. } = tournament;
    let organiser = first.organiser_nickname.clone();
    let key = StoredValue::new(key);
    let latest = RwSignal::new(first);
    let view = Memo::new(move |_| latest.get());
    let phase = Memo::new(move |_| view.read().tournament.phase);
    let refresh = poll(
        REFRESH_MS,
        move || phase.get() != Phase::Finished,
        move || async move {
            if let Ok(view) = get_tournament(id, key.get_value(), Some(page)).await {
                latest.set(view);
            }
        },
    );
    let is_organiser = tournament.key.is_some();
    let format_name = move || match format {
        Format::RoundRobin => t_string!(i18n, tournament.round_robin),
        Format::Gauntlet => t_string!(i18n, tournament.gauntlet),
    };
    let house = move || {
        let names =
            view.read().house.iter().map(|house| house.name()).collect::<Vec<_>>().join(", ");
        if names.is_empty() { "—".to_owned() } else { names }
    };
    let start = Memo::new(move |_| view.read().tournament.deadline.clone());

    view! {
        <Title text=tournament.name.clone() />
        <header class="page-head">
            <h1>{tournament.name.clone()}</h1>
            <div class="actions phase">
                {move || view! { <PhaseBadge phase=phase.get() /> }}
                <a class="btn btn-light" hidden=move || phase.get() == Phase::Open href=format!("/api/tournaments/csv?id={id}") download="">{t!(i18n, tournament.csv)}</a>
            </div>
        </header>
        <section class="panel">
            <dl class="facts">
                <div><dt>{t!(i18n, tournament.organiser)}</dt><dd>{organiser}</dd></div>
                <div><dt>{t!(i18n, tournament.start)}</dt><dd>{move || view! { <LocalTime at=start.get() /> }}</dd></div>
                <div><dt>{t!(i18n, tournament.format)}</dt><dd>{format_name}</dd></div>
                <div><dt>{t!(i18n, tournament.games)}</dt><dd>{games}</dd></div>
                <div><dt>{t!(i18n, play.house_bots)}</dt><dd>{house}</dd></div>
            </dl>
            <TournamentProgress view />
        </section>
        {is_organiser.then(|| view! { <OrganiserPanel tournament phase on_change=refresh /> })}
        <Show when=move || phase.get() == Phase::Open>
            <EntryPanel view key=key.get_value() collects_code on_change=refresh />
        </Show>
        <Standings view is_organiser on_change=refresh />
        <Show when=move || phase.get() != Phase::Open><CrossTable view /></Show>
    }
}

#[component]
fn TournamentProgress(view: Memo<TournamentView>) -> impl IntoView {
    let i18n = use_i18n();
    let words = move || {
        let view = view.read();
        let played = view.games_played;
        let games = view.games_planned;
        let time = roughly(i18n, view.seconds_left);
        match view.tournament.phase {
            Phase::Open => t_string!(i18n, tournament.estimate, games, time),
            Phase::Running => t_string!(i18n, tournament.progress, played, games, time),
            Phase::Finished => t_string!(i18n, tournament.all_played, games),
        }
    };
    view! {
        <p class="state mb-0">{words}</p>
        <progress hidden=move || view.read().tournament.phase != Phase::Running max=move || view.read().games_planned value=move || view.read().games_played />
    }
}

fn roughly(i18n: I18n, seconds: u64) -> String {
    match seconds.div_ceil(60) {
        0..=1 => t_string!(i18n, tournament.under_a_minute).to_owned(),
        minutes @ 2..120 => t_string!(i18n, tournament.minutes, minutes),
        minutes => t_string!(i18n, tournament.hours, hours = (minutes + 30) / 60),
    }
}
