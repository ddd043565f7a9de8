//! A game alone, for a frame on another site. Its one link opens a new tab: no other page of ours
//! may be reached inside a frame.

use kob_protocol::{ErrorCode, GameId, Player, StoredGame};
use kob_rules::{Loser, PerSeat, Reason, Seat};

use super::game::stored_unless_live;
use crate::ui::{
    announcer::announce,
    browser::prefers_reduced_motion,
    canvas::{Board, Playhead},
    components::{PlayerName, loaded_without_links, path_id, verdict_text},
    live::{Live, OfflineOverlay, WhenWatching},
    prelude::*,
    replay::{PlayButton, Playback, Scrubber, turn_in_url},
};

/// The game, if this is the path of the page that may be framed.
pub fn embedded_game(path: &str) -> Option<GameId> {
    path.strip_prefix("/embed/games/")?.parse().ok()
}

#[component]
pub fn EmbedPage() -> impl IntoView {
    let i18n = use_i18n();
    let id = path_id::<GameId>("id");
    let is_public = Viewer::get().site_is_public;
    let id = move || if is_public { id.get() } else { Err(ErrorCode::NotFound.into()) };
    let game = Resource::new(id, stored_unless_live);
    view! {
        <Title text=t!(i18n, play.replay) />
        <h1 class="visually-hidden">{t!(i18n, play.replay)}</h1>
        {loaded_without_links(game, |(id, game)| match game {
            Some(game) => view! { <EmbeddedReplay game /> }.into_any(),
            None => view! { <WhenWatching id><EmbeddedLiveGame id /></WhenWatching> }.into_any(),
        })}
    }
}

#[component]
fn EmbeddedReplay(game: StoredGame) -> impl IntoView {
    let StoredGame { id, players, record, .. } = game;
    let start = turn_in_url().get_untracked();
    let playback = Playback::new(record.steps.len(), start.unwrap_or(0));
    playback.listen_to_keys(|| true);
    Effect::new(move || {
        if start.is_none() && !prefers_reduced_motion() {
            playback.play();
        }
    });
    let turn = Memo::new(move |_| playback.playhead.at.get().round() as usize);
    let end = record.reason.map(|reason| (record.loser, reason));
    let end = Signal::derive(move || end.filter(|_| turn.get() == playback.last.get()));
    view! {
        <EmbedLayout id players end turn>
            <Board record playhead=playback.playhead />
            <div class="transport"><PlayButton playback /><Scrubber playback turn /></div>
        </EmbedLayout>
    }
}

#[component]
fn EmbeddedLiveGame(id: GameId) -> impl IntoView {
    let game = Live::get().game(id)?;
    let players = game.read_untracked().state.players.clone();
    let record = Memo::new(move |_| game.read().state.record.clone());
    let turn = Memo::new(move |_| record.read().steps.len());
    let end = Signal::derive(move || game.read().end.as_ref().map(|end| (end.loser, end.reason)));
    Some(view! {
        <EmbedLayout id players end turn>
            <Board record playhead=Playhead::following(turn)><OfflineOverlay game /></Board>
        </EmbedLayout>
    })
}

#[component]
fn EmbedLayout(
    id: GameId,
    players: PerSeat<Player>,
    end: Signal<Option<(Option<Loser>, Reason)>>,
    turn: Memo<usize>,
    children: Children,
) -> impl IntoView {
    let i18n = use_i18n();
    let verdict = move || end.get().map_or("", |(loser, _)| verdict_text(i18n, loser, None));
    announce(move || verdict().to_owned());
    let sides = Seat::BOTH.map(|seat| view! {
        <span class="side" data-seat=format!("{seat:?}")><PlayerName player=players[seat].clone() /></span>
    });
    view! {
        <div class="embed" data-turn=turn>
            <header>{sides}</header>
            {children()}
            <p class="outcome">{verdict}</p>
            <a class="logo" href=format!("/games/{id}") target="_blank" aria-label=t!(i18n, play.open_on_site) title=t!(i18n, play.open_on_site)></a>
        </div>
    }
}
