//! Online play. The socket belongs to the app, not to a page, so that looking at the rankings does
//! not lose a place in the queue. It opens when a page first needs it.

mod game;
mod notices;
mod socket;
mod state;
mod status;

use gloo_timers::callback::Timeout;
use kob_protocol::{BotId, FromClient, FromServer, GameId};
use leptos::task::spawn_local;

use self::socket::{Socket, SocketEvent};
pub use self::{
    game::{LiveGameView, WhenWatching},
    notices::{ConnectionNotes, GameReminder},
    state::{LiveState, LobbyStatus, OnlineGame},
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
    /// The bot that plays for the viewer, or `None` to steer by hand. It lasts from game to game.
    pub fielded: RwSignal<Option<BotId>>,
    /// How many attempts to connect in a row have failed.
    failures: RwSignal<i32>,
    viewer: Viewer,
    socket: Scoped<Socket>,
    retry: Scoped<Timeout>,
    /// To send again if the connection drops while queued, since that leaves the queue.
    last_queue: StoredValue<Option<FromClient>>,
}

impl Live {
    pub fn provide() {
        let live = Self {
            state: RwSignal::default(),
            fielded: RwSignal::new(None),
            failures: RwSignal::new(0),
            viewer: Viewer::get(),
            socket: Scoped::new(),
            retry: Scoped::new(),
            last_queue: StoredValue::new(None),
        };
        provide_context(live);
        Effect::watch(move || live.viewer.id.get(), move |_, _, _| live.close(), false);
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
        let in_a_game = move || self.state.read_untracked().games().any(|game| game.end.is_none());
        if let Some(socket) = Socket::open(move |event| self.on_socket_event(event), in_a_game) {
            self.socket.set(socket);
        }
    }

    /// A socket keeps the identity that it was opened with, so signing in or out must close it.
    fn close(self) {
        self.socket.release();
        self.retry.release();
        self.failures.set(0);
        self.state.set(LiveState::default());
    }

    pub fn send(self, message: FromClient) {
        self.state.write().notice = None;
        if let Some(socket) = self.socket.get() {
            socket.send(&message);
        }
        if matches!(message, FromClient::Queue { .. }) {
            self.last_queue.set_value(Some(message));
        }
    }

    pub fn stop_watching(self, id: GameId) {
        let was_watching =
            self.state.try_update(|state| state.watched.take_if(|game| game.state.game == id));
        if was_watching.flatten().is_some() {
            self.send(FromClient::Unwatch);
        }
    }

    fn on_socket_event(self, event: SocketEvent) {
        match event {
            SocketEvent::Opened => self.resubscribe(),
            SocketEvent::Message(FromServer::Pong) => {}
            SocketEvent::Message(message) => {
                self.state.write().apply(message, now());
                self.note_new_rating();
            }
            SocketEvent::Closed => self.reconnect_later(),
        }
    }

    fn resubscribe(self) {
        self.failures.set(0);
        let mut state = self.state.write();
        state.is_connected = true;
        let was_queued = matches!(state.lobby, LobbyStatus::Queued { .. });
        state.lobby = LobbyStatus::Idle;
        let Some(socket) = self.socket.get() else { return };
        // A game may have ended meanwhile, and then the server would not speak of it unasked.
        for game in state.games().filter(|game| game.end.is_none()) {
            socket.send(&FromClient::Watch { game: game.state.game });
        }
        if was_queued && let Some(request) = self.last_queue.get_value() {
            socket.send(&request);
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
        let game = state.mine.as_ref()?;
        let change = game.end.as_ref()?.ratings?[game.state.seat?];
        self.viewer.user.write().as_mut()?.rating = change.after;
        Some(())
    }
}
