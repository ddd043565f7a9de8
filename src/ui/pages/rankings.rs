use crate::{
    api::account::player_rankings,
    protocol::{Listing, PAGE_SIZE, RankedPlayer},
    ui::{
        components::{Avatar, Pager, loaded, page_number},
        prelude::*,
    },
};

#[component]
pub fn RankingsPage() -> impl IntoView {
    let (i18n, page) = (use_i18n(), page_number("page"));
    let players = Resource::new(move || page.get(), player_rankings);
    view! {
        <Title text=move || t_string!(i18n, site.rankings) />
        <header class="page-head"><h1>{t!(i18n, site.rankings)}</h1></header>
        {loaded(players, |players| view! { <RankingTable players /> })}
    }
}

#[component]
fn RankingTable(players: Listing<RankedPlayer>) -> impl IntoView {
    let (i18n, me) = (use_i18n(), Viewer::get().id.get_untracked());
    let before = (players.page - 1).saturating_mul(PAGE_SIZE);
    let rows = players.items.into_iter().zip(1..).map(|(player, row)| view! {
        <tr class:table-active={Some(player.id) == me}>
            <td>{before + row}</td>
            <td>
                <span class="player">
                    <Avatar user=Some(player.id) />
                    <a class="name" href=format!("/games?player={}", player.id)>{player.nickname}</a>
                </span>
            </td>
            <td>{player.rating}</td>
            <td>{player.wins}</td>
            <td>{player.draws}</td>
            <td>{player.losses}</td>
        </tr>
    });
    view! {
        <div class="panel table-responsive">
            <table class="table">
                <thead>
                    <tr>
                        <th>{t!(i18n, site.rank)}</th>
                        <th>{t!(i18n, site.player)}</th>
                        <th>{t!(i18n, site.rating)}</th>
                        <th>{t!(i18n, site.wins)}</th>
                        <th>{t!(i18n, site.draws)}</th>
                        <th>{t!(i18n, site.losses)}</th>
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
        <Pager page=players.page total=players.total />
    }
}
