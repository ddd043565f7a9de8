use kob_protocol::{
    EntryState, ErrorCode, Format, Phase, Tournament, TournamentId, TournamentView,
};
use leptos_router::hooks::use_query_map;

use super::{
    PhaseBadge, bracket,
    entry::EntryPanel,
    format_name,
    organiser::OrganiserPanel,
    tables::{CrossTable, Entrants, Standings},
};
use crate::{
    api::tournaments::get_tournament,
    ui::{
        components::{Deadline, DownloadLink, Polled, loaded, page_number, path_id},
        prelude::*,
    },
};

const REFRESH_MS: u32 = 3000;
/// A larger field has both a longer reply and more people who ask for it.
const REFRESH_MS_PER_ENTRANT: u32 = 25;

#[component]
pub fn TournamentPage() -> impl IntoView {
    let id = path_id::<TournamentId>("id");
    let query = use_query_map();
    let page = page_number("page");
    let key = Memo::new(move |_| query.read().get("key"));
    let round = Memo::new(move |_| query.read().get_str("round")?.parse().ok());
    let first = Resource::new(
        move || (id.get(), key.get(), page.get(), round.get()),
        |(id, key, page, round)| async move { get_tournament(id?, key, page, round).await },
    );
    loaded(first, move |first| view! { <UpToDate first key=key.get() round=round.get() /> })
}

#[component]
fn UpToDate(first: TournamentView, key: Option<String>, round: Option<i32>) -> impl IntoView {
    let i18n = use_i18n();
    let (id, page) = (first.tournament.id, first.crosstable.page);
    let key = StoredValue::new(key);
    let every_ms = REFRESH_MS.max(REFRESH_MS_PER_ENTRANT * first.standings.len() as u32);
    let polled = Polled::new(Some(first.clone()), every_ms, move || {
        get_tournament(id, key.get_value(), Some(page), round)
    });
    let view = Memo::new(move |_| polled.value.get().unwrap_or_else(|| first.clone()));
    let is_deleted = move || polled.error.get() == Some(ErrorCode::NotFound);
    let is_refused =
        move || polled.error.get().is_some_and(|code| matches!(code.status(), 403 | 404));
    view! {
        <Title text=move || view.read().tournament.name.clone() />
        <Show when=is_deleted fallback=move || polled.note()>
            <p class="alert alert-danger" role="alert">{t!(i18n, tournament.deleted)}</p>
        </Show>
        <Show when=move || !is_refused()><TournamentDetails view key=key.get_value() on_change=polled.refresh /></Show>
    }
}

/// It changes a part at a time, so that an open menu or dialog stays open.
#[component]
fn TournamentDetails(
    view: Memo<TournamentView>,
    key: Option<String>,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let tournament = Memo::new(move |_| view.read().tournament.clone());
    let Tournament { id, format, .. } = tournament.get_untracked();
    let show_link = format!(
        "/tournaments/{id}/show{}",
        key.as_ref().map(|key| format!("?key={key}")).unwrap_or_default()
    );
    let key = StoredValue::new(key);
    let is_open = Memo::new(move |_| tournament.read().phase == Phase::Open);
    let has_matches = Memo::new(move |_| !is_open.get() && !tournament.read().could_not_be_played);
    let is_organiser = Memo::new(move |_| tournament.read().key.is_some());
    let has_a_show = move || has_matches.get() || (is_open.get() && is_organiser.get());
    let own_state = Memo::new(move |_| view.read().own_entry.as_ref().map(|entry| entry.state));
    let about_own_entry = move || {
        let text = match own_state.get()? {
            EntryState::Removed => t_string!(i18n, error.removed_from_tournament),
            EntryState::LeftOut => t_string!(i18n, tournament.left_out),
            _ => return None,
        };
        Some(view! { <p class="alert alert-danger" role="status">{text}</p> })
    };
    let table = move || {
        let is_organiser = is_organiser.get();
        is_open.track();
        match has_matches.get() {
            true => view! { <Standings view is_organiser on_change /> }.into_any(),
            false => view! { <Entrants view is_organiser on_change /> }.into_any(),
        }
    };

    view! {
        <header class="page-head">
            <h1>{move || tournament.read().name.clone()}</h1>
            <div class="actions phase">
                {move || view! { <PhaseBadge phase=tournament.read().phase could_not_be_played=tournament.read().could_not_be_played /> }}
                <a class="btn btn-primary" hidden=move || !has_a_show() href=show_link>
                    {move || if is_organiser.get() { t_string!(i18n, show.present) } else { t_string!(i18n, show.follow) }}
                </a>
                <Show when=move || has_matches.get()>
                    <DownloadLink path=format!("/api/tournaments/csv?id={id}") label=t!(i18n, tournament.csv) />
                    <DownloadLink path=format!("/api/tournaments/csv?id={id}&format=xlsx") label=t!(i18n, tournament.xlsx) />
                </Show>
            </div>
        </header>
        {about_own_entry}
        <section class="panel">
            <p class="description" hidden=move || tournament.read().description.is_empty()>{move || tournament.read().description.clone()}</p>
            <Facts view />
            <TournamentProgress view />
        </section>
        <Show when=move || is_organiser.get()><OrganiserPanel view on_change /></Show>
        <Show when=move || is_open.get() && own_state.get() != Some(EntryState::Removed)>
            <EntryPanel view key=key.get_value() on_change />
        </Show>
        <Show when=move || has_matches.get() && format.has_rounds()><Matches view /></Show>
        {table}
        <Show when=move || has_matches.get() && !format.has_rounds()><CrossTable view /></Show>
    }
}

#[component]
fn Facts(view: Memo<TournamentView>) -> impl IntoView {
    let i18n = use_i18n();
    let Tournament { format, games_per_pairing, .. } = view.read_untracked().tournament.clone();
    let organisers = move || {
        let view = view.read();
        let others = view.co_organisers.iter().map(|each| each.nickname.as_str());
        [view.organiser_nickname.as_str()].into_iter().chain(others).collect::<Vec<_>>().join(", ")
    };
    let house = move || {
        let names =
            view.read().house.iter().map(|house| house.name()).collect::<Vec<_>>().join(", ");
        if names.is_empty() { "—".to_owned() } else { names }
    };
    let rounds = move || {
        let view = view.read();
        // Until the start, more entrants may make room for all the rounds that were asked for.
        let asked = view.tournament.swiss_rounds.filter(|_| view.tournament.phase == Phase::Open);
        match asked.unwrap_or(view.draw.round_count) {
            0 => "—".to_owned(),
            rounds => rounds.to_string(),
        }
    };
    let deadline = Memo::new(move |_| view.read().tournament.deadline.clone());
    let deadline_label = move || match view.read().tournament.phase {
        Phase::Open => t_string!(i18n, tournament.entries_close),
        Phase::Running | Phase::Finished => t_string!(i18n, tournament.entries_closed),
    };
    view! {
        <dl class="facts">
            <div><dt>{t!(i18n, tournament.organiser)}</dt><dd>{organisers}</dd></div>
            <div><dt>{deadline_label}</dt><dd>{move || { let at = deadline.get(); move || view! { <Deadline at=at.clone() /> } }}</dd></div>
            <div><dt>{t!(i18n, tournament.format)}</dt><dd>{move || format_name(i18n, format)}</dd></div>
            <div hidden=format != Format::Swiss><dt>{t!(i18n, tournament.rounds)}</dt><dd>{rounds}</dd></div>
            <div><dt>{t!(i18n, tournament.games)}</dt><dd>{games_per_pairing}</dd></div>
            <div><dt>{t!(i18n, play.walls)}</dt><dd>{move || view.read().tournament.walls.get()}</dd></div>
            <div><dt>{t!(i18n, play.house_bots)}</dt><dd>{house}</dd></div>
        </dl>
    }
}

/// A knockout's bracket, or a Swiss a round at a time.
#[component]
fn Matches(view: Memo<TournamentView>) -> impl IntoView {
    let i18n = use_i18n();
    let (id, format) = view.with_untracked(|view| (view.tournament.id, view.tournament.format));
    let shown = Memo::new(move |_| view.with(|view| (view.draw.clone(), view.standings.clone())));
    let round_links = move || {
        let draw = &shown.read().0;
        let on_show = draw.rounds.first().map(|round| round.number);
        let link = |round| {
            view! {
                <a class="btn btn-light btn-sm" href=format!("/tournaments/{id}?round={round}") data-noscroll="" aria-current=(on_show == Some(round)).then_some("page")>{round}</a>
            }
        };
        (1..=draw.rounds_drawn).map(link).collect_view()
    };
    let matches =
        move || shown.with(|(draw, standings)| bracket(format, draw, standings, Some(id), None));
    view! {
        <section class="panel">
            <h2>{t!(i18n, tournament.matches)}</h2>
            {(format == Format::Swiss).then(|| view! { <div class="page-tabs">{round_links}</div> })}
            {matches}
        </section>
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
            Phase::Open if games == 0 => String::new(),
            Phase::Open => t_string!(i18n, tournament.estimate, games, time),
            Phase::Running => t_string!(i18n, tournament.progress, played, games, time),
            Phase::Finished if view.tournament.could_not_be_played => {
                t_string!(i18n, tournament.too_few).to_owned()
            }
            // The true number would tell of ties.
            Phase::Finished if view.tournament.holds_results => {
                t_string!(i18n, tournament.all_played_held).to_owned()
            }
            Phase::Finished => t_string!(i18n, tournament.all_played, games),
        }
    };
    view! {
        <p class="state mb-0">{words}</p>
        <p class="mb-0" hidden=move || view.with(|view| !view.tournament.holds_results || view.tournament.could_not_be_played)><strong>{t!(i18n, tournament.held)}</strong></p>
        <p class="mb-0" hidden=move || !view.read().tournament.private>{t!(i18n, tournament.is_private)}</p>
        <progress hidden=move || view.read().tournament.phase != Phase::Running max=move || view.read().games_planned value=move || view.read().games_played />
    }
}

pub fn roughly(i18n: I18n, seconds: u64) -> String {
    match seconds.div_ceil(60) {
        0..=1 => t_string!(i18n, tournament.under_a_minute).to_owned(),
        minutes @ 2..120 => t_string!(i18n, tournament.minutes, minutes),
        minutes => t_string!(i18n, tournament.hours, hours = (minutes + 30) / 60),
    }
}
