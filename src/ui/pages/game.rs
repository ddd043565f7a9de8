use leptos_router::hooks::use_query_map;

use crate::{
    api::games::get_game,
    protocol::{ErrorCode, FromClient, GameId, StoredGame},
    ui::{
        components::{FailureNote, Moment, kind_name, loaded, path_id},
        live::{ConnectionNotes, Live, LiveGameView},
        prelude::*,
        replay::Replay,
    },
};

/// The game as it is played or, once it is over, its replay.
#[component]
pub fn GamePage() -> impl IntoView {
    let (i18n, id, query) = (use_i18n(), path_id::<GameId>("id"), use_query_map());
    let start = Memo::new(move |_| query.read().get_str("turn")?.parse().ok());
    // A watcher goes on to the replay by a link to this same page, with a turn.
    let asked = Memo::new(move |last: Option<&(_, bool)>| {
        let was_set = last.is_some_and(|(last, was_set)| *last == id.get() && *was_set);
        (id.get(), was_set || start.get().is_some())
    });
    let game = Resource::new(
        move || asked.get(),
        |(id, _)| async {
            let id = id?;
            match get_game(id).await {
                Err(error) if error.code == ErrorCode::StillPlaying => Ok((id, None)),
                stored => stored.map(|game| (id, Some(game))),
            }
        },
    );
    loaded(game, move |(id, game)| {
        view! {
            <Title text=move || t_string!(i18n, play.game_number, id) />
            <h1 class="visually-hidden">{move || t_string!(i18n, play.game_number, id)}</h1>
            {match game {
                Some(game) => view! { <StoredReplay game start /> }.into_any(),
                None => view! { <Watch id /> }.into_any(),
            }}
        }
    })
}

#[component]
fn StoredReplay(game: StoredGame, start: Memo<Option<usize>>) -> impl IntoView {
    let i18n = use_i18n();
    let StoredGame { id, kind, players, ratings, played_at, failures, record } = game;
    let failures = [failures.a, failures.b]
        .map(|failure| failure.map(|failure| view! { <FailureNote failure /> }));
    view! {
        <Replay record players ratings id start>
            <p class="game-kind">
                {move || kind_name(i18n, kind, ratings.is_some())}
                " · "
                <Moment at=played_at />
            </p>
            {failures}
        </Replay>
    }
}

#[component]
fn Watch(id: GameId) -> impl IntoView {
    let (i18n, live) = (use_i18n(), Live::get());
    let is_connected = live.select(|state| state.is_connected);
    let has_game = live.select(move |state| state.game(id).is_some());
    Effect::new(move || {
        live.connect();
        if is_connected.get() && !has_game.get() {
            live.send(FromClient::Watch { game: id });
        }
    });
    on_cleanup(move || live.stop_watching(id));
    move || match has_game.get() {
        true => view! { <LiveGameView id /> }.into_any(),
        false => {
            view! { <ConnectionNotes /> <p role="status">{t!(i18n, site.loading)}</p> }.into_any()
        }
    }
}
