//! Games in a list.

use kob_protocol::{GameKind, GameSummary, Listing, Player};
use kob_rules::PerSeat;

use super::{
    Empty, LocalTime, Pager, PlayerName, WITHOUT_RESULT, reason_text, url_hides_result,
    verdict_text,
};
use crate::ui::prelude::*;

pub fn kind_name(i18n: I18n, kind: GameKind, rated: bool) -> &'static str {
    match kind {
        GameKind::Live if rated => t_string!(i18n, play.rated),
        GameKind::Live => t_string!(i18n, play.unrated),
        GameKind::Ladder => t_string!(i18n, ladder.ladder),
        GameKind::Tournament => t_string!(i18n, tournament.one),
    }
}

#[component]
pub fn PlayerCells(players: PerSeat<Player>, #[prop(optional)] is_account: bool) -> impl IntoView {
    view! {
        <td data-seat="A"><PlayerName player=players.a links=true is_account /></td>
        <td data-seat="B"><PlayerName player=players.b links=true is_account /></td>
    }
}

#[component]
pub fn GameTable(games: Listing<GameSummary>) -> impl IntoView {
    let i18n = use_i18n();
    let hides_result = url_hides_result();
    if games.total == 0 {
        return view! { <Empty text=t!(i18n, play.no_games) /> }.into_any();
    }
    let rows = games.items.into_iter().map(|game| {
        let GameSummary { id, kind, players, loser, reason, turns, ratings, played_at } = game;
        view! {
            <tr>
                <PlayerCells players is_account=kind != GameKind::Live />
                <td class="outcome">
                    {move || (!hides_result.get()).then(|| verdict_text(i18n, loser, None))}
                    {(ratings.is_some() || kind != GameKind::Live).then(|| view! { <span class="badge text-bg-light ms-2">{move || kind_name(i18n, kind, true)}</span> })}
                    <small class="d-block text-body-secondary">{move || (!hides_result.get()).then(|| reason_text(i18n, loser, Some(reason)))}</small>
                </td>
                <td class="turns">{turns}</td>
                <td class="when"><LocalTime at=played_at /></td>
                <td class="text-end"><a class="btn btn-light btn-sm" href=move || format!("/games/{id}{}", if hides_result.get() { WITHOUT_RESULT } else { "" })>{t!(i18n, play.replay)}</a></td>
            </tr>
        }
    });
    view! {
        <div class="table-responsive">
            <table class="table game-rows finished-games">
                <thead>
                    <tr>
                        <th>{t!(i18n, play.blue)}</th>
                        <th>{t!(i18n, play.red)}</th>
                        <th>{t!(i18n, play.result)}</th>
                        <th>{t!(i18n, play.turns)}</th>
                        <th>{t!(i18n, play.when)}</th>
                        <td></td>
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
        <Pager page=games.page total=games.total />
    }
    .into_any()
}
