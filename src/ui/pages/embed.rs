//! A game alone, for a frame on another site. Its one link opens a new tab: no other page of ours
//! may be reached inside a frame.

use kob_protocol::{ErrorCode, GameId, Player, StoredGame};
use kob_rules::{Loser, PerSeat, Reason, Seat};

use super::game::stored_unless_live;
use crate::ui::{
    announcer::announce,
    browser::wants_less_motion,
    canvas::{Board, Playhead},
    components::{PlayerName, loaded_alone, path_id, verdict_text},
    live::{Live, WhenWatching},
    prelude::*,
    replay::{PlayButton, Scrubber, Transport, turn_in_the_address},
};

/// The game, if this is the path of the page that may be framed.
pub fn embedded_game(path: &str) -> Option<GameId> {
    path.strip_prefix("/embed/games/")?.parse().ok()
}

#[component]
pub fn EmbedPage() -> impl IntoView {
    let (i18n, id, is_public) = (use_i18n(), path_id::<GameId>("id"), Viewer::get().site_is_public);
    let id = move || if is_public { id.get() } else { Err(ErrorCode::NotFound.into()) };
    let game = Resource::new(id, stored_unless_live);
    view! {
        <Title text=t!(i18n, play.replay) />
        <h1 class="visually-hidden">{t!(i18n, play.replay)}</h1>
        {loaded_alone(game, |(id, game)| match game {
            Some(game) => view! { <Stored game /> }.into_any(),
            None => view! { <WhenWatching id><InProgress id /></WhenWatching> }.into_any(),
        })}
    }
}

#[component]
fn Stored(game: StoredGame) -> impl IntoView {
    let StoredGame { id, players, record, .. } = game;
    let start = turn_in_the_address().get_untracked();
    let transport = Transport::new(record.steps.len(), start.unwrap_or(0));
    transport.obey_keys(|| true);
    Effect::new(move |_| (start.is_none() && !wants_less_motion()).then(|| transport.play()));
    let turn = Memo::new(move |_| transport.playhead.at.get().round() as usize);
    let end = record.reason.map(|reason| (record.loser, reason));
    let end = Signal::derive(move || end.filter(|_| turn.get() == transport.last.get()));
    view! {
        <Frame id players end turn>
            <Board record playhead=transport.playhead />
            <div class="transport"><PlayButton transport /><Scrubber transport turn /></div>
        </Frame>
    }
}

#[component]
fn InProgress(id: GameId) -> impl IntoView {
    let game = Live::get().game(id)?;
    let players = game.read_untracked().state.players.clone();
    let record = Memo::new(move |_| game.read().state.record.clone());
    let turn = Memo::new(move |_| record.read().steps.len());
    let end = Signal::derive(move || game.read().end.as_ref().map(|end| (end.loser, end.reason)));
    Some(view! {
        <Frame id players end turn><Board record playhead=Playhead::following(turn) /></Frame>
    })
}

#[component]
fn Frame(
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
