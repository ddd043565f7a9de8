use kob_protocol::{ErrorCode, GameId, GameKind, StoredGame};

use crate::{
    api::{Reply, games::get_game},
    ui::{
        components::{FailureNote, LocalTime, kind_name, loaded, path_id},
        live::{LiveGameView, WhenWatching},
        prelude::*,
        replay::{Replay, turn_in_url},
    },
};

/// The game as it is played or, once it is over, its replay.
#[component]
pub fn GamePage() -> impl IntoView {
    let i18n = use_i18n();
    let id = path_id::<GameId>("id");
    let start = turn_in_url();
    // A watcher goes on to the replay by a link to this same page, with `?turn=`. So the game is
    // fetched again when a turn first appears in the URL, but not when that turn changes.
    let asked = Memo::new(move |last: Option<&(_, bool)>| {
        let had_turn = last.is_some_and(|(last, had_turn)| *last == id.get() && *had_turn);
        (id.get(), had_turn || start.get().is_some())
    });
    let game = Resource::new(move || asked.get(), |(id, _)| stored_unless_live(id));
    loaded(game, move |(id, game)| {
        view! {
            <Title text=move || t_string!(i18n, play.game_number, id) />
            <h1 class="visually-hidden">{move || t_string!(i18n, play.game_number, id)}</h1>
            {match game {
                Some(game) => view! { <StoredReplay game start /> }.into_any(),
                None => view! { <WhenWatching id><LiveGameView id /></WhenWatching> }.into_any(),
            }}
        }
    })
}

/// `None` for a game that is still being played.
pub async fn stored_unless_live(id: Reply<GameId>) -> Reply<(GameId, Option<StoredGame>)> {
    let id = id?;
    match get_game(id).await {
        Err(error) if error.code == ErrorCode::StillPlaying => Ok((id, None)),
        stored => stored.map(|game| (id, Some(game))),
    }
}

#[component]
fn StoredReplay(game: StoredGame, start: Memo<Option<usize>>) -> impl IntoView {
    let i18n = use_i18n();
    let StoredGame { id, kind, players, ratings, played_at, failures, record } = game;
    let failures = [failures.a, failures.b]
        .map(|failure| failure.map(|failure| view! { <FailureNote failure /> }));
    view! {
        <Replay record players ratings id start of_accounts=kind != GameKind::Live>
            <p class="game-kind">
                {move || kind_name(i18n, kind, ratings.is_some())}
                " · "
                <LocalTime at=played_at />
            </p>
            {failures}
        </Replay>
    }
}
