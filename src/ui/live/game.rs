//! The board of a game that the server is running, and steering in it.

use kob_protocol::{FromClient, GameId, GameState};
use kob_rules::{Direction, Seat};

use super::{
    ConnectionNotes, Live, OnlineGame,
    status::{AwayNote, BoardOverlay, EndPanel, TurnClock},
};
use crate::ui::{
    browser::ticking_clock,
    canvas::{Board, Playhead},
    components::{Loading, PlayerCard},
    prelude::*,
    steering::{DirectionPad, Keys, SteeringMode, steer},
};

/// A game on the server, for a player or a watcher. The state must already hold it.
#[component]
pub fn LiveGameView(id: GameId) -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let game = live.game(id)?;
    let GameState { seat, players, rated, .. } = game.get_untracked().state;
    let record = Memo::new(move |_| game.read().state.record.clone());
    let playhead = Playhead::following(Memo::new(move |_| record.read().steps.len()));
    let time = ticking_clock(move || game.read().end.is_none());
    let end = Memo::new(move |_| game.read().end.clone());

    let by_hand = seat.filter(|&seat| !players[seat].is_bot());
    let steering_mode = Memo::new(move |_| {
        by_hand.map_or(SteeringMode::Off, |seat| steering_mode_at(&game.read(), seat, time.get()))
    });
    let steering =
        steer(Keys::Either, steering_mode, move |direction| send_move(live, id, direction));

    let cards = Seat::BOTH.map(|side| {
        let change = Signal::derive(move || Some(end.read().as_ref()?.ratings?[side]));
        let player = players[side].clone();
        view! {
            <PlayerCard seat=side player is_you={seat == Some(side)} change>
                <AwayNote game side time />
            </PlayerCard>
        }
    });
    let status = move || match end.get() {
        Some(end) => view! { <EndPanel game end /> }.into_any(),
        None => view! { <TurnClock game time steering_mode /> }.into_any(),
    };

    Some(view! {
        <div class="game" class:steered=by_hand.is_some() data-game=id.to_string() data-turn=move || game.read().state.turn>
            <Board record playhead>
                <BoardOverlay game time />
            </Board>
            <aside>
                {cards}
                <p class="game-kind">{move || if rated { t_string!(i18n, play.rated) } else { t_string!(i18n, play.unrated) }}</p>
                <ConnectionNotes />
                {status}
                <div class="pads">{by_hand.map(|seat| view! { <DirectionPad steering seat /> })}</div>
            </aside>
        </div>
    })
}

/// Asks to watch a game, and shows `children` once the state holds it.
#[component]
pub fn WhenWatching(id: GameId, children: ChildrenFn) -> impl IntoView {
    let live = Live::get();
    let has_game = live.select(move |state| state.game(id).is_some());
    // Signing in or out clears the state, so this runs again.
    Effect::new(move || {
        live.viewer.id.track();
        live.connect();
        live.state.write().watched = Some(id);
    });
    let watched = live.select(move |state| state.watched.filter(|&watched| watched == id));
    live.keep_up_with(watched.into());
    on_cleanup(move || {
        if live.state.try_update(|state| state.stop_watching(id)) == Some(true) {
            live.send_quietly(&FromClient::Unwatch);
        }
    });
    move || {
        if has_game.get() {
            children()
        } else {
            view! { <ConnectionNotes /> <Loading /> }.into_any()
        }
    }
}

fn steering_mode_at(game: &OnlineGame, seat: Seat, now: f64) -> SteeringMode {
    if game.end.is_some() {
        SteeringMode::Off
    } else if now < game.starts_at || !game.is_current {
        SteeringMode::Countdown
    } else if game.state.moved.is_some() || game.state.record.last_position().loser().is_some() {
        SteeringMode::Wait
    } else {
        SteeringMode::to_move(&game.state.record, seat)
    }
}

fn send_move(live: Live, game: GameId, direction: Direction) {
    let turn = {
        let mut state = live.state.write();
        let Some(online) = state.game_mut(game) else { return };
        online.state.moved = Some(direction);
        online.state.turn
    };
    live.send(FromClient::Move { game, turn, direction });
}
