//! Online play. The socket belongs to the app, not to a page, so that every page knows what the viewer
//! is waiting for or playing.

mod attention;
mod choices;
mod game;
mod notices;
mod socket;
mod state;
mod status;

use gloo_timers::callback::Timeout;
use kob_protocol::{FromClient, FromServer, GameId, LobbyState};
use leptos::task::spawn_local;

use self::socket::{Socket, SocketEvent};
pub use self::{
    attention::Attention,
    choices::Choices,
    game::{LiveGameView, WhenWatching},
    notices::ConnectionNotes,
    state::{LiveState, OnlineGame, QueueProgress},
    status::OfflineOverlay,
};
use super::{
    browser::{Scoped, now},
    prelude::*,
};
use crate::api::account::me;

const FIRST_RETRY_MS: f64 = 250.0;
const SLOWEST_RETRY_MS: f64 = 2000.0;

#[derive(Clone, Copy)]
pub struct Live {
    pub state: RwSignal<LiveState>,
    pub choices: Choices,
    /// Whether the viewer would see their game on this page, if they had one.
    is_looking: RwSignal<bool>,
    /// How many attempts to connect in a row have failed.
    failures: RwSignal<i32>,
    viewer: Viewer,
    socket: Scoped<Socket>,
    retry: Scoped<Timeout>,
}

impl Live {
    pub fn provide() {
        let live = Self {
            state: RwSignal::default(),
            choices: Choices::of(Viewer::get()),
            is_looking: RwSignal::new(false),
            failures: RwSignal::new(0),
            viewer: Viewer::get(),
            socket: Scoped::new(),
            retry: Scoped::new(),
        };
        provide_context(live);
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// A part of the state, which changes only when that part does.
    pub fn select<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&LiveState) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| part(&self.state.read()))
    }

    /// A game that the state holds. The state moves on to the next game a moment before the view of
    /// this one goes, so the memo then keeps its last value.
    pub fn game(self, id: GameId) -> Option<Memo<OnlineGame>> {
        let first = self.state.read_untracked().game(id).cloned()?;
        Some(Memo::new(move |last: Option<&OnlineGame>| {
            self.state.read().game(id).or(last).unwrap_or(&first).clone()
        }))
    }

    pub fn connect(self) {
        if self.socket.get().is_some() {
            return;
        }
        self.retry.release();
        let in_a_game = move || self.state.read_untracked().has_a_running_game();
        if let Some(socket) = Socket::open(
            self.is_looking.get_untracked(),
            move |event| self.on_socket_event(event),
            in_a_game,
        ) {
            self.socket.set(socket);
        }
    }

    /// A socket keeps the identity that it was opened with, so becoming someone else must close it.
    pub fn close(self) {
        self.socket.release();
        self.retry.release();
        self.failures.set(0);
        self.state.set(LiveState::default());
    }

    /// For what the viewer asks for, so it clears the last refusal.
    pub fn send(self, message: FromClient) {
        self.state.write().notice = None;
        self.send_quietly(&message);
    }

    /// Gives up the viewer's wait and their result, so that nobody waits on them.
    pub fn move_on(self) {
        let lobby = self.state.read_untracked().lobby.clone();
        match lobby {
            LobbyState::AtResult { game, .. } => self.send(FromClient::Dismiss { game }),
            _ if lobby.awaits_a_game() => self.send(FromClient::LeaveQueue),
            _ => {}
        }
    }

    /// Asks for a game's board whenever the state lacks it, for as long as the component lasts.
    pub fn keep_up_with(self, game: Signal<Option<GameId>>) {
        let lacking = Memo::new(move |_| game.get().filter(|&id| self.state.read().lacks_game(id)));
        Effect::new(move || {
            if let Some(game) = lacking.get() {
                self.send_quietly(&FromClient::Watch { game });
            }
        });
    }

    pub fn send_quietly(self, message: &FromClient) {
        if let Some(socket) = self.socket.get() {
            socket.send(message);
        }
    }

    fn set_looking(self, is_looking: bool) {
        self.is_looking.set(is_looking);
        self.send_quietly(&FromClient::Visibility { visible: is_looking });
    }

    fn on_socket_event(self, event: SocketEvent) {
        match event {
            SocketEvent::Message(FromServer::Pong) => {}
            SocketEvent::Message(message) => {
                if !self.state.read_untracked().is_connected {
                    self.failures.set(0);
                    // It may have changed while the socket was opening.
                    self.set_looking(self.is_looking.get_untracked());
                }
                if let FromServer::State(lobby) = &message {
                    self.choices.follow(lobby);
                }
                self.state.write().apply(message, now());
                self.note_new_rating();
            }
            SocketEvent::Closed => self.reconnect_later(),
        }
    }

    fn reconnect_later(self) {
        self.socket.release();
        self.state.write().lose_connection();
        let failures = self.failures.get_untracked();
        self.failures.set(failures + 1);
        let delay_ms = (FIRST_RETRY_MS * 2f64.powi(failures)).min(SLOWEST_RETRY_MS);
        self.retry.after(delay_ms, move || self.connect());
        // A browser does not say why a socket was refused. It may be an expired sign-in, so
        // after every fourth failure an HTTP call finds out.
        if failures % 4 == 1 && self.viewer.id.get_untracked().is_some() {
            spawn_local(async move {
                if let Err(error) = me().await {
                    self.viewer.sign_out_if_expired(&error);
                }
            });
        }
    }

    fn note_new_rating(self) -> Option<()> {
        let state = self.state.read_untracked();
        let game = state.game(state.lobby.game()?)?;
        let change = game.end.as_ref()?.ratings?[game.state.seat?];
        self.viewer.user.write().as_mut()?.rating = change.after;
        Some(())
    }
}
