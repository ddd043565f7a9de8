//! The Play page: every way into a game, and then the game.

mod guest;
mod lobby;
mod selects;
mod waiting;

use kob_protocol::{ChallengeId, FromClient, LobbyState};
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};

use self::{guest::GuestLobby, lobby::Lobby};
pub use self::{selects::OwnBotSelect, waiting::Waiting};
use crate::ui::{
    live::{Live, LiveGameView},
    prelude::*,
};

#[component]
pub fn PlayPage() -> impl IntoView {
    let i18n = use_i18n();
    let viewer = Viewer::get();
    choose_the_opponent_in_the_url();
    view! {
        <Title text=t!(i18n, site.play) />
        {move || viewer.was_signed_out.get().then(|| view! {
            <p class="alert alert-warning" role="alert">{t!(i18n, site.was_signed_out)}</p>
        })}
        <MyGameOr>
            <Show when=move || viewer.is_signed_in() fallback=GuestLobby><Lobby /></Show>
        </MyGameOr>
    }
}

/// Whoever follows a link to play a certain bot has moved on from their last result. The query is then
/// removed, or a reload would do the same to the next.
fn choose_the_opponent_in_the_url() {
    let live = Live::get();
    let navigate = use_navigate();
    let query = use_query_map();
    let asked = Memo::new(move |_| query.read().get_str("opponent")?.parse().ok());
    if let Some(opponent) = asked.get_untracked() {
        live.choices.opponent.set(opponent);
    }
    let is_connected = live.select(|state| state.is_connected);
    Effect::new(move || {
        let Some(opponent) = asked.get() else { return };
        live.choices.opponent.set(opponent);
        if is_connected.get() {
            let lobby = live.state.read_untracked().lobby.clone();
            if let LobbyState::AtResult { game, .. } = lobby {
                live.send(FromClient::Dismiss { game });
            }
            navigate(
                "/play",
                NavigateOptions { replace: true, scroll: false, ..Default::default() },
            );
        }
    });
}

/// The viewer's own game, live or just finished, and otherwise `children`. With `from_link`, only a
/// game that came from that link counts.
#[component]
pub fn MyGameOr(
    #[prop(optional)] from_link: Option<Memo<ChallengeId>>,
    children: ChildrenFn,
) -> impl IntoView {
    let live = Live::get();
    let lobby = live.select(move |state| {
        let counts = from_link.is_none_or(|link| state.lobby.challenge() == Some(&link.read()));
        if counts { state.lobby.clone() } else { LobbyState::Idle }
    });
    live.keep_up_with(Signal::derive(move || lobby.read().game()));
    let shown = Memo::new(move |last: Option<&Option<_>>| {
        let held = lobby.read().game().filter(|&id| live.state.read().game(id).is_some());
        // The last result stays for the moment that a rematch takes to start.
        let is_starting = matches!(
            *lobby.read(),
            LobbyState::Waiting { on: None, .. } | LobbyState::Playing { .. }
        );
        held.or(last.copied().flatten().filter(|_| is_starting))
    });
    move || match shown.get() {
        Some(id) => view! { <LiveGameView id /> }.into_any(),
        None => children(),
    }
}
