//! The list of a user's tournaments, and the pages of one.

mod create;
mod entry;
mod organiser;
mod tables;
mod tournament;

use kob_protocol::{Listing, Phase, Tournament};

pub use self::{create::NewTournamentPage, tournament::TournamentPage};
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
    let rows = tournaments.into_iter().map(|Tournament { id, name, deadline, phase, .. }| {
        view! {
            <li>
                <a class="grow" href=format!("/tournaments/{id}")>{name}</a>
                <LocalTime at=deadline />
                <PhaseBadge phase />
            </li>
        }
    });
    view! { <ul class="rows">{rows.collect_view()}</ul> }.into_any()
}

#[component]
fn PhaseBadge(phase: Phase) -> impl IntoView {
    let i18n = use_i18n();
    let (class, name) = match phase {
        Phase::Open => ("badge text-bg-success", Signal::derive(t!(i18n, tournament.open))),
        Phase::Running => ("badge text-bg-warning", Signal::derive(t!(i18n, tournament.running))),
        Phase::Finished => ("badge text-bg-dark", Signal::derive(t!(i18n, tournament.finished))),
    };
    view! { <span class=class>{name}</span> }
}
