//! The games between two entrants, including those that are not in the site's list of games.

use kob_protocol::{EntrantId, MatchGame, TournamentId};
use leptos_router::hooks::use_query_map;

use crate::{
    api::tournaments::match_games,
    ui::{
        components::{Empty, FailureNote, loaded, path_id},
        prelude::*,
        replay::Replay,
    },
};

#[component]
pub fn MatchPage() -> impl IntoView {
    let id = path_id::<TournamentId>("id");
    let first = path_id::<EntrantId>("first");
    let second = path_id::<EntrantId>("second");
    let games = Resource::new(
        move || (id.get(), first.get(), second.get()),
        |(id, first, second)| async move {
            let id = id?;
            Ok((id, match_games(id, first?, second?).await?))
        },
    );
    loaded(games, |(id, games)| view! { <MatchGames id games /> })
}

#[component]
fn MatchGames(id: TournamentId, games: Vec<MatchGame>) -> impl IntoView {
    let i18n = use_i18n();
    let query = use_query_map();
    let count = games.len();
    let shown = Memo::new(move |_| {
        let asked = query.read().get_str("game").and_then(|number| number.parse().ok());
        asked.filter(|number| (1..=count).contains(number)).unwrap_or(1)
    });
    let tabs = (1..=count).map(|number| {
        let href = move || {
            let mut query = query.get();
            query.replace("game", number.to_string());
            query.to_query_string()
        };
        view! {
            <a class="btn btn-light btn-sm" href=href aria-current=move || (shown.get() == number).then_some("page")>
                {move || t_string!(i18n, play.game_number, id = number)}
            </a>
        }
    });
    let replay = move || {
        let Some(MatchGame { id, players, failures, record, .. }) =
            games.get(shown.get() - 1).cloned()
        else {
            return view! { <Empty text=t!(i18n, play.no_games) /> }.into_any();
        };
        let failures = [failures.a, failures.b]
            .map(|failure| failure.map(|failure| view! { <FailureNote failure /> }));
        view! { <Replay record players nostrip:id=id of_accounts=true>{failures}</Replay> }
            .into_any()
    };
    view! {
        <Title text=t!(i18n, play.replay) />
        <h1 class="visually-hidden">{t!(i18n, play.replay)}</h1>
        <div class="page-tabs">
            <a class="btn btn-light btn-sm" href=format!("/tournaments/{id}")>"← "{t!(i18n, tournament.one)}</a>
            {tabs.collect_view()}
        </div>
        <div class="below-a-heading">{replay}</div>
    }
}
