//! What stands beside and over a live board.

use kob_protocol::{Failure, FromClient, GameEnd, RematchState, TURN_CLOCK_MS};
use kob_rules::{Reason, Seat};

use super::{Live, OnlineGame};
use crate::ui::{
    components::{Confirm, FailureNote, ResultNote},
    prelude::*,
    steering::{SteeringHint, SteeringMode},
};

fn seconds_until(moment: f64, now: f64) -> u32 {
    ((moment - now) / 1000.0).ceil() as u32
}

fn is_stale(game: Memo<OnlineGame>) -> bool {
    !game.read().is_current
}

/// Covers the board while it may be out of date.
#[component]
pub fn OfflineOverlay(game: Memo<OnlineGame>) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <Show when=move || is_stale(game)>
            <div class="overlay offline"><p>{t!(i18n, play.reconnecting)}</p></div>
        </Show>
    }
}

/// Covers the board during the countdown, and whenever it may be out of date.
#[component]
pub fn BoardOverlay(game: Memo<OnlineGame>, time: ReadSignal<f64>) -> impl IntoView {
    let i18n = use_i18n();
    let countdown = Memo::new(move |_| seconds_until(game.read().starts_at, time.get()).min(3));
    let which_snake = move || match game.read().state.seat {
        Some(Seat::A) => t_string!(i18n, play.you_are_blue),
        Some(Seat::B) => t_string!(i18n, play.you_are_red),
        None => "",
    };
    view! {
        <OfflineOverlay game />
        <Show when=move || { countdown.get() > 0 && !is_stale(game) && game.read().end.is_none() }>
            <div class="overlay" role="status"><p><strong>{countdown}</strong>{which_snake}</p></div>
        </Show>
    }
}

#[component]
pub fn AwayNote(game: Memo<OnlineGame>, side: Seat, time: ReadSignal<f64>) -> impl IntoView {
    let i18n = use_i18n();
    let grace = Memo::new(move |_| {
        let game = game.read();
        game.grace_until[side]
            .filter(|_| game.end.is_none())
            .map(|until| seconds_until(until, time.get()))
    });
    move || {
        let text = match grace.get()? {
            0 => t_string!(i18n, play.away).to_owned(),
            seconds => t_string!(i18n, play.away_with_grace, seconds),
        };
        Some(view! { <p class="away">{text}</p> })
    }
}

#[component]
pub fn TurnClock(
    game: Memo<OnlineGame>,
    time: ReadSignal<f64>,
    steering_mode: Memo<SteeringMode>,
) -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let state = game.get_untracked().state;
    let has_a_clock = state.players.seat_where(|player| !player.is_bot()).is_some();
    let ms_left = move || {
        let game = game.read();
        let ms_left = (game.deadline_at - time.get().max(game.starts_at)).max(0.0);
        if game.grace_until == Default::default() {
            ms_left.min(TURN_CLOCK_MS.into())
        } else {
            ms_left
        }
    };
    // `None` for a viewer who does not steer.
    let has_moved = Memo::new(move |_| match steering_mode.get() {
        SteeringMode::Off => None,
        mode => Some(mode == SteeringMode::Wait),
    });
    let prompt = move || {
        Some(if has_moved.get()? {
            t!(i18n, play.move_sent).into_any()
        } else {
            view! { <SteeringHint /> }.into_any()
        })
    };
    let resign = state.seat.map(|_| {
        view! {
            <Confirm
                label=Signal::derive(t!(i18n, play.resign))
                question=Signal::derive(move || t_string!(i18n, play.resign_question).to_owned())
                on_confirm=move || live.send(FromClient::Resign { game: state.game })
            />
        }
    });

    view! {
        <div class="clock">
            <span>{move || t_string!(i18n, play.turn, turn = game.read().state.turn)}</span>
            <Show when=move || has_a_clock && game.read().is_current>
                <span role="timer">{move || t_string!(i18n, play.seconds, seconds = format!("{:.1}", ms_left() / 1000.0))}</span>
                <progress max=TURN_CLOCK_MS value=ms_left aria-hidden="true"></progress>
            </Show>
        </div>
        <p class="prompt">{prompt}</p>
        <div class="actions">{resign}</div>
    }
}

#[component]
pub fn EndPanel(game: Memo<OnlineGame>, end: GameEnd<serde_json::Value>) -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let viewer = Viewer::get();
    let GameEnd { game: id, loser, reason, failures, .. } = end;
    let seat = game.read_untracked().state.seat;
    let was_played_out = reason != Reason::Aborted;
    let failures = failures.map(|json| serde_json::from_value::<Failure>(json?).ok());
    let failures = [failures.a, failures.b]
        .map(|failure| failure.map(|failure| view! { <FailureNote failure /> }));

    // `None` once the viewer has moved on from this game, and for a watcher.
    let offer =
        live.select(move |state| (state.lobby.game() == Some(id)).then(|| state.lobby.rematch()));
    let is_offline = live.select(|state| !state.is_connected);
    let rematch = move || {
        let offer = offer.get()?;
        let label = match offer {
            RematchState::Open => t_string!(i18n, play.rematch),
            RematchState::Offering => t_string!(i18n, play.rematch_asked),
            RematchState::Offered => t_string!(i18n, play.rematch_accept),
            RematchState::Closed => return None,
        };
        let is_disabled = move || offer == RematchState::Offering || is_offline.get();
        Some(view! {
            <button class="btn btn-primary" disabled=is_disabled on:click=move |_| live.send(FromClient::Rematch { game: id })>
                {label}
            </button>
        })
    };
    // Whoever had offered one has been told so already.
    let is_over_for_good = live.select(move |state| {
        was_played_out && offer.get() == Some(RematchState::Closed) && state.notice.is_none()
    });
    let may_replay =
        was_played_out && (viewer.site_is_public || viewer.id.get_untracked().is_some());
    let dismiss = move |_| live.send(FromClient::Dismiss { game: id });

    view! {
        <ResultNote loser reason=Some(reason) seat />
        {failures}
        <Show when=move || is_over_for_good.get()><p class="game-kind">{t!(i18n, play.no_rematch)}</p></Show>
        <div class="actions">
            {rematch}
            {may_replay.then(|| view! { <a class="btn btn-light" href=format!("/games/{id}?turn=0")>{t!(i18n, play.replay)}</a> })}
            {(seat.is_some() || offer.get_untracked().is_some()).then(|| view! { <a class="btn btn-light" href="/play" on:click=dismiss>{t!(i18n, play.new_game)}</a> })}
        </div>
    }
}
