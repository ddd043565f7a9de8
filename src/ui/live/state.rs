//! What the socket has told this page. It changes on messages, never on animation frames, so it
//! stays right in a hidden tab.

use kob_protocol::{
    Away, ChallengeView, ErrorCode, FromServer, GameEnd, GameId, GameState, LobbyState,
    PlaceInLine, RematchState,
};
use kob_rules::{Outcome, PerSeat, Reason};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Error(ErrorCode),
    /// The game that this page asked to watch was aborted, and has no board to show.
    Aborted,
    OfferWithdrawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct QueueProgress {
    pub waited_ms: u64,
    pub range: u32,
}

/// Times are on the page's own clock.
#[derive(Clone, Debug, PartialEq)]
pub struct OnlineGame {
    pub state: GameState,
    pub starts_at: f64,
    pub deadline_at: f64,
    /// For a player who has lost their connection, the end of their time to come back.
    pub grace_until: PerSeat<Option<f64>>,
    pub end: Option<GameEnd<Value>>,
    /// False from a lost connection until the server has sent the game again.
    pub is_current: bool,
}

#[derive(Default)]
pub struct LiveState {
    /// The socket is open, and `lobby` has come over it.
    pub is_connected: bool,
    /// What the viewer is doing. Only the server's `state` message changes it.
    pub lobby: LobbyState,
    pub queue: QueueProgress,
    /// While their game waits for the runner.
    pub line: Option<PlaceInLine>,
    /// The game that a page has asked to watch. It may be the viewer's own.
    pub watched: Option<GameId>,
    /// The boards of the viewer's own game and of the watched one. `lobby` says which is theirs.
    games: Vec<OnlineGame>,
    /// Someone else's challenge.
    pub invitation: Option<ChallengeView>,
    pub notice: Option<Notice>,
}

impl LiveState {
    pub fn game(&self, id: GameId) -> Option<&OnlineGame> {
        self.games.iter().find(|game| game.state.game == id)
    }

    pub fn game_mut(&mut self, id: GameId) -> Option<&mut OnlineGame> {
        self.games.iter_mut().find(|game| game.state.game == id)
    }

    pub fn has_a_running_game(&self) -> bool {
        self.games.iter().any(|game| game.end.is_none())
    }

    pub fn my_running_game(&self) -> Option<GameId> {
        let LobbyState::Playing { game, .. } = self.lobby else { return None };
        Some(game)
    }

    /// Whether the server must be asked for a game. It sends a player their running game unasked.
    pub fn lacks_game(&self, id: GameId) -> bool {
        self.is_connected
            && self.my_running_game() != Some(id)
            && self.game(id).is_none_or(|game| !game.is_current)
    }

    /// Returns whether it was being watched.
    pub fn stop_watching(&mut self, id: GameId) -> bool {
        let was_watching = self.watched.take_if(|watched| *watched == id).is_some();
        self.games.retain(|game| game.state.game != id || self.lobby.game() == Some(id));
        was_watching
    }

    pub fn lose_connection(&mut self) {
        self.is_connected = false;
        for game in &mut self.games {
            game.is_current = game.end.is_some();
        }
    }

    /// `None` if the message is about a game or a turn that this page does not hold.
    pub fn apply(&mut self, message: FromServer<Value>, now: f64) -> Option<()> {
        match message {
            FromServer::State(lobby) => self.enter(lobby),
            FromServer::Queued { waited_ms, range } => {
                self.queue = QueueProgress { waited_ms, range }
            }
            FromServer::Waiting { line, .. } => self.line = line,
            FromServer::Challenge(view) => self.invitation = (!view.mine).then_some(view),
            // A player's game may come a moment before the state that names it.
            FromServer::Game(state) if state.seat.is_some() || self.wants(state.game) => {
                self.games.retain(|game| game.state.game != state.game);
                self.games.push(OnlineGame::new(*state, now));
            }
            FromServer::Turn { game, turn, a, b, deadline_ms } => {
                let game = self.game_mut(game).filter(|game| game.state.turn == turn)?;
                game.state.record.steps.push(PerSeat::new(a, b));
                game.state.turn = turn + 1;
                game.state.moved = None;
                game.starts_at = 0.0;
                game.deadline_at = now + deadline_ms as f64;
            }
            FromServer::Presence { game, away, deadline_ms } => {
                let game = self.game_mut(game)?;
                game.grace_until = grace_until(away, now);
                game.deadline_at = now + deadline_ms as f64;
            }
            FromServer::End(end) => {
                match self.games.iter_mut().find(|game| game.state.game == end.game) {
                    Some(game) => {
                        game.state.record.finish(Outcome { loser: end.loser, reason: end.reason });
                        game.end = Some(*end);
                        game.is_current = true;
                    }
                    None if end.reason == Reason::Aborted && self.watched == Some(end.game) => {
                        self.notice = Some(Notice::Aborted);
                    }
                    None => {}
                }
            }
            FromServer::Error(error) if !self.is_a_race(error.code) => {
                self.notice = Some(Notice::Error(error.code));
                self.invitation.take_if(|_| error.code == ErrorCode::ChallengeGone);
            }
            // `state` has said it already.
            FromServer::Idle | FromServer::Rematch { .. } => {}
            FromServer::Game(_) | FromServer::Error(_) | FromServer::Pong | FromServer::Unknown => {
            }
        }
        Some(())
    }

    fn enter(&mut self, lobby: LobbyState) {
        let is_offer_gone = self.lobby.rematch() == RematchState::Offered
            && lobby.rematch() != RematchState::Offered
            && lobby.game() == self.lobby.game();
        if is_offer_gone {
            self.notice = Some(Notice::OfferWithdrawn);
        } else if lobby != self.lobby || self.notice == Some(Notice::Error(ErrorCode::ShuttingDown))
        {
            // A refusal that explains a change comes after it.
            self.notice = None;
        }
        if lobby != self.lobby {
            self.line = None;
        }
        self.lobby = lobby;
        self.is_connected = true;
        if !matches!(self.lobby, LobbyState::Waiting { .. }) {
            let mut games = std::mem::take(&mut self.games);
            games.retain(|game| self.wants(game.state.game));
            self.games = games;
        }
    }

    fn wants(&self, game: GameId) -> bool {
        [self.lobby.game(), self.watched].contains(&Some(game))
    }

    /// Whether a refusal only means that our message was overtaken by news that the page now has,
    /// such as a move that arrived after the game had ended.
    fn is_a_race(&self, code: ErrorCode) -> bool {
        match code {
            ErrorCode::WrongTurn | ErrorCode::AlreadyMoved | ErrorCode::GameNotLive => true,
            ErrorCode::AlreadyPlaying | ErrorCode::ChallengeGone => {
                matches!(self.lobby, LobbyState::Waiting { .. } | LobbyState::Playing { .. })
            }
            _ => false,
        }
    }
}

impl OnlineGame {
    fn new(state: GameState, now: f64) -> Self {
        Self {
            starts_at: if state.starts_in_ms > 0 { now + state.starts_in_ms as f64 } else { 0.0 },
            deadline_at: now + state.deadline_ms as f64,
            grace_until: grace_until(state.away, now),
            end: None,
            is_current: true,
            state,
        }
    }
}

fn grace_until(away: Away, now: f64) -> PerSeat<Option<f64>> {
    away.map(|left| left.map(|left| now + left as f64))
}
