//! A class's own ranking and tournaments.

use kob_protocol::{ClassId, ClassRank, ClassRanking, Tournament};

use crate::{
    api::classes::{get_class_ranking, list_class_tournaments},
    ui::{
        components::{Empty, PlayerName, Polled, Rating},
        pages::tournaments::tournament_rows,
        prelude::*,
    },
};

const POLL_MS: u32 = 10_000;

#[component]
pub fn Competition(id: ClassId, may_organise: bool) -> impl IntoView {
    let i18n = use_i18n();
    let tournaments = Polled::new(None, POLL_MS, move || list_class_tournaments(id));
    let ranking = Polled::new(None, POLL_MS, move || get_class_ranking(id));
    let list = move |all: Vec<Tournament>| match all.is_empty() {
        true => view! { <p class="prompt mb-0">{t!(i18n, class.no_tournaments)}</p> }.into_any(),
        false => tournament_rows(all),
    };
    let tables = move |ClassRanking { bots, players }| {
        view! {
            <RankingTable heading=t!(i18n, class.best_bots) rows=bots />
            {(!players.is_empty()).then(|| view! { <RankingTable heading=t!(i18n, ladder.players) rows=players /> })}
        }
    };
    view! {
        <section class="panel">
            <div class="turn-head mb-2">
                <h2>{t!(i18n, site.tournaments)}</h2>
                <a class="btn btn-primary" hidden=!may_organise href=format!("/tournaments/new?class={id}")>{t!(i18n, tournament.create)}</a>
            </div>
            {tournaments.note()}
            {move || tournaments.value.get().map(list)}
        </section>
        {move || ranking.value.get().map(tables)}
    }
}

#[component]
fn RankingTable(
    #[prop(into)] heading: Signal<&'static str>,
    rows: Vec<ClassRank>,
) -> impl IntoView {
    let i18n = use_i18n();
    let me = Viewer::get().id.get_untracked();
    let is_empty = rows.is_empty();
    let rows = rows.into_iter().map(|ClassRank { player, real_name, standing }| {
        let is_mine = player.user == me;
        view! {
            <tr class:table-active=is_mine>
                <td><span class="medal" data-rank={(standing.games > 0).then_some(standing.rank)}>{standing.rank}</span></td>
                <td><PlayerName player links=true /><div class="prompt description">{real_name}</div></td>
                <td><Rating standing /></td>
                <td>{standing.games}</td>
            </tr>
        }
    });
    view! {
        <section class="panel">
            <h2>{heading}</h2>
            {is_empty.then(|| view! { <Empty text=t!(i18n, class.no_bots) /> })}
            <table class="table ranking figures" hidden=is_empty>
                <thead><tr><th>{t!(i18n, site.rank)}</th><th>{t!(i18n, class.student)}</th><th>{t!(i18n, site.rating)}</th><th>{t!(i18n, site.games)}</th></tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </section>
    }
}
