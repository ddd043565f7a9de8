//! The list of a user's tournaments, and the pages of one.

mod bracket;
mod co_organisers;
mod create;
mod entry;
mod match_page;
mod organiser;
mod seeding;
mod settings;
mod tables;
mod tournament;

use kob_protocol::{Format, Listing, Phase, Tournament};

pub use self::{
    bracket::{bracket, name_of, points_text, round_name},
    create::NewTournamentPage,
    match_page::MatchPage,
    tournament::TournamentPage,
    tournament::roughly,
};
use crate::{
    api::tournaments::list_tournaments,
    ui::{
        components::{Empty, LocalTime, Pager, loaded, page_number},
        prelude::*,
    },
};

#[component]
pub fn TournamentsPage() -> impl IntoView {
    let i18n = use_i18n();
    let page = page_number("page");
    let tournaments = Resource::new(move || page.get(), list_tournaments);
    view! {
        <Title text=t!(i18n, site.tournaments) />
        <header class="page-head">
            <h1>{t!(i18n, site.tournaments)}</h1>
            <a class="btn btn-primary" href="/tournaments/new">{t!(i18n, tournament.create)}</a>
        </header>
        {loaded(tournaments, |tournaments| view! { <TournamentRows tournaments /> })}
    }
}

#[component]
fn TournamentRows(tournaments: Listing<Tournament>) -> impl IntoView {
    let i18n = use_i18n();
    if tournaments.total == 0 {
        return view! { <div class="panel"><Empty text=t!(i18n, tournament.none) /></div> }
            .into_any();
    }
    view! {
        <div class="panel">{tournament_rows(tournaments.items)}</div>
        <Pager page=tournaments.page total=tournaments.total />
    }
    .into_any()
}

pub fn tournament_rows(tournaments: Vec<Tournament>) -> AnyView {
    let rows = tournaments.into_iter().map(
        |Tournament { id, name, deadline, phase, could_not_be_played, .. }| {
            view! {
                <li>
                    <a class="grow" href=format!("/tournaments/{id}")>{name}</a>
                    <LocalTime at=deadline />
                    <PhaseBadge phase could_not_be_played />
                </li>
            }
        },
    );
    view! { <ul class="rows">{rows.collect_view()}</ul> }.into_any()
}

pub fn format_name(i18n: I18n, format: Format) -> &'static str {
    match format {
        Format::RoundRobin => t_string!(i18n, tournament.round_robin),
        Format::Gauntlet => t_string!(i18n, tournament.gauntlet),
        Format::Knockout => t_string!(i18n, tournament.knockout),
        Format::Swiss => t_string!(i18n, tournament.swiss),
    }
}

#[component]
fn PhaseBadge(phase: Phase, could_not_be_played: bool) -> impl IntoView {
    let i18n = use_i18n();
    let (class, name) = match phase {
        Phase::Open => ("badge text-bg-success", Signal::derive(t!(i18n, tournament.open))),
        Phase::Running => ("badge text-bg-warning", Signal::derive(t!(i18n, tournament.running))),
        Phase::Finished if could_not_be_played => {
            ("badge text-bg-light", Signal::derive(t!(i18n, tournament.unplayed)))
        }
        Phase::Finished => ("badge text-bg-dark", Signal::derive(t!(i18n, tournament.finished))),
    };
    view! { <span class=class>{name}</span> }
}
