use kob_protocol::{FromClient, GameId, GameState};
use kob_rules::{Direction, Seat};

use super::{
    ConnectionNotes, Live, OnlineGame,
    status::{Ending, Overlay, Presence, TurnClock},
};
use crate::ui::{
    browser::ticking_clock,
    canvas::{Board, Playhead},
    components::{Loading, PlayerCard},
    prelude::*,
    steering::{Cue, Keys, Pad, steer},
};

/// A game on the server, for a player or a watcher. The state must already hold it.
#[component]
pub fn LiveGameView(id: GameId) -> impl IntoView {
    let (i18n, live) = (use_i18n(), Live::get());
    let game = live.game(id)?;
    let GameState { seat, players, rated, .. } = game.get_untracked().state;
    let record = Memo::new(move |_| game.read().state.record.clone());
    let playhead = Playhead::following(Memo::new(move |_| record.read().steps.len()));
    let time = ticking_clock(move || game.read().end.is_none());
    let end = Memo::new(move |_| game.read().end.clone());

    let by_hand = seat.filter(|&seat| !players[seat].is_bot());
    let cue =
        Memo::new(move |_| by_hand.map_or(Cue::Off, |seat| cue(&game.read(), seat, time.get())));
    let steering = steer(Keys::Either, cue, move |direction| send_move(live, id, direction));

    let cards = Seat::BOTH.map(|side| {
        let change = Signal::derive(move || Some(end.read().as_ref()?.ratings?[side]));
        let player = players[side].clone();
        view! {
            <PlayerCard seat=side player is_you={seat == Some(side)} change>
                <Presence game side time />
            </PlayerCard>
        }
    });
    let status = move || match end.get() {
        Some(end) => view! { <Ending game end /> }.into_any(),
        None => view! { <TurnClock game time cue /> }.into_any(),
    };

    Some(view! {
        <div class="game" class:steered=by_hand.is_some() data-game=id.to_string() data-turn=move || game.read().state.turn>
            <Board record playhead>
                <Overlay game time />
            </Board>
            <aside>
                {cards}
                <p class="game-kind">{move || if rated { t_string!(i18n, play.rated) } else { t_string!(i18n, play.unrated) }}</p>
                <ConnectionNotes />
                {status}
                <div class="pads">{by_hand.map(|seat| view! { <Pad steering seat /> })}</div>
            </aside>
        </div>
    })
}

/// Asks to watch a game, and shows `children` once the state holds it.
#[component]
pub fn WhenWatching(id: GameId, children: ChildrenFn) -> impl IntoView {
    let live = Live::get();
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
        true => children(),
        false => view! { <ConnectionNotes /> <Loading /> }.into_any(),
    }
}

fn cue(game: &OnlineGame, seat: Seat, now: f64) -> Cue {
    if game.end.is_some() {
        Cue::Off
    } else if now < game.starts_at || !game.is_current {
        Cue::Countdown
    } else if game.state.moved.is_some() || game.state.record.last_position().loser().is_some() {
        Cue::Wait
    } else {
        Cue::to_move(&game.state.record, seat)
    }
}

fn send_move(live: Live, game: GameId, direction: Direction) {
    let turn = live.state.write().game_mut(game).map(|game| {
        game.state.moved = Some(direction);
        game.state.turn
    });
    turn.inspect(|&turn| live.send(FromClient::Move { game, turn, direction }));
}
