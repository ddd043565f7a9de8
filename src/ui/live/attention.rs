//! Keeps the viewer and their game together, on whichever page they are. It tells the server whether
//! they are looking, and calls them when they are not.

use gloo_events::EventListener;
use kob_protocol::{FromClient, LobbyState, RematchState, WaitingOn};
use leptos_router::hooks::use_location;

use super::{Live, notices::LobbyBanner};
use crate::ui::{
    browser::{Scoped, chime, on_window, target_matches, use_go_to},
    components::TitleAlert,
    prelude::*,
};

const TEXT_FIELDS: &str =
    "input:not([readonly], [type=range], [type=checkbox]), textarea, .cm-editor *";

/// How near the viewer's next game is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    NoGame,
    Offered,
    Agreed,
    Called,
    Playing,
}

impl Stage {
    fn of(lobby: &LobbyState) -> Self {
        match lobby {
            LobbyState::Playing { .. } => Self::Playing,
            LobbyState::Waiting { on: Some(WaitingOn::You), .. } => Self::Called,
            LobbyState::Waiting { .. } => Self::Agreed,
            LobbyState::AtResult { rematch: RematchState::Offered, .. } => Self::Offered,
            _ => Self::NoGame,
        }
    }
}

#[component]
pub fn Attention() -> impl IntoView {
    let live = Live::get();
    let path = use_location().pathname;
    let is_at_game = live.select(move |state| shows(&path.read(), &state.lobby));
    let is_hidden = tab_is_hidden();
    let is_looking = Memo::new(move |_| is_at_game.get() && !is_hidden.get());
    Effect::new(move || live.set_looking(is_looking.get()));
    stay_connected(live);

    // `None` until the server has spoken.
    let stage = Memo::new(move |last: Option<&Option<Stage>>| {
        let state = live.state.read();
        if state.is_connected { Some(Stage::of(&state.lobby)) } else { last.copied().flatten() }
    });
    alert_in_title(stage, is_looking);
    let go_to = use_go_to();
    let bring_to_game = move |stage: &Option<Stage>, before: Option<&Option<Stage>>, _| {
        // A page that has only just loaded was chosen by the viewer, and gets the banner.
        let (Some(stage), Some(&Some(before))) = (*stage, before) else { return };
        if stage <= before || stage < Stage::Agreed || is_looking.get_untracked() {
            return;
        }
        if !is_hidden.get_untracked() && has_focus() && !is_busy_typing(&path.read_untracked()) {
            go_to("/play");
        } else if stage == Stage::Called {
            chime();
        }
    };
    Effect::watch(move || stage.get(), bring_to_game, false);
    withdraw_offer_on_editing(live, path);

    view! { <Show when=move || !is_at_game.get()><LobbyBanner /></Show> }
}

/// Whether the page at `path` shows this state.
fn shows(path: &str, lobby: &LobbyState) -> bool {
    let is_its_link =
        lobby.challenge().is_some_and(|id| path.strip_prefix("/challenge/") == Some(&id.0));
    let is_its_game =
        matches!(lobby, LobbyState::Playing { game, .. } if path == format!("/games/{game}"));
    path == "/play" || is_its_link || is_its_game
}

fn tab_is_hidden() -> Memo<bool> {
    let changed = Trigger::new();
    let listener = Scoped::new();
    Effect::new(move || {
        listener
            .set(EventListener::new(&document(), "visibilitychange", move |_| changed.notify()));
    });
    Memo::new(move |_| {
        changed.track();
        cfg!(not(feature = "ssr")) && document().hidden()
    })
}

/// Anyone who may have a state has a socket on every page. Others get one when a page asks.
fn stay_connected(live: Live) {
    Effect::new(move |was_signed_in: Option<bool>| {
        let is_signed_in = live.viewer.id.get().is_some();
        if was_signed_in == Some(false) {
            // A guest who has signed in is someone else, and will not be back.
            live.move_on();
        }
        if was_signed_in.is_some() {
            live.close();
        }
        if is_signed_in || live.viewer.is_guest.get_untracked() {
            live.connect();
        }
        is_signed_in
    });
}

fn alert_in_title(stage: Memo<Option<Stage>>, is_looking: Memo<bool>) {
    let i18n = use_i18n();
    let TitleAlert(alert) = TitleAlert::get();
    Effect::new(move || {
        alert.set(match stage.get().filter(|_| !is_looking.get()) {
            Some(Stage::Offered) => Some(t_string!(i18n, play.alert_rematch)),
            Some(Stage::Called) => Some(t_string!(i18n, play.alert_ready)),
            Some(Stage::Playing) => Some(t_string!(i18n, play.alert_playing)),
            Some(Stage::NoGame | Stage::Agreed) | None => None,
        });
    });
}

/// Someone who has gone to edit a bot no longer wants the rematch that they offered.
fn withdraw_offer_on_editing(live: Live, path: Memo<String>) {
    let withdraw = move || {
        let is_offering = live.state.read_untracked().lobby.rematch() == RematchState::Offering;
        if is_offering && is_editor(&path.read_untracked()) && has_focus() {
            live.send(FromClient::LeaveQueue);
        }
    };
    let is_connected = live.select(|state| state.is_connected);
    Effect::watch(move || (path.get(), is_connected.get()), move |_, _, _| withdraw(), false);
    // The editor may have been open in a second tab all along.
    on_window("keydown", move |event| {
        if target_matches(event, TEXT_FIELDS) {
            withdraw();
        }
    });
}

fn is_editor(path: &str) -> bool {
    path.starts_with("/bots/") && path.ends_with("/edit")
}

/// Letters that are meant for a text must not become moves.
fn is_busy_typing(path: &str) -> bool {
    let focused = document().active_element();
    is_editor(path) || focused.is_some_and(|element| element.matches(TEXT_FIELDS) == Ok(true))
}

fn has_focus() -> bool {
    document().has_focus() == Ok(true)
}
