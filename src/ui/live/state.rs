//! What the socket has told this page. It changes on messages, never on animation frames, so it
//! stays right in a hidden tab.

use kob_protocol::{
    Away, ChallengeView, ErrorCode, FromServer, GameEnd, GameId, GameState, WaitingOn,
};
use kob_rules::{Outcome, PerSeat, Reason};

/// What the viewer is waiting for, before a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum LobbyStatus {
    #[default]
    Idle,
    Queued {
        waited_ms: u64,
        range: u32,
    },
    Waiting(WaitingOn),
    Challenging(ChallengeView),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Error(ErrorCode),
    /// A game that this page never showed was lost with the server.
    Aborted,
}

/// Times are on the page's own clock.
#[derive(Clone, Debug, PartialEq)]
pub struct OnlineGame {
    pub state: GameState,
    pub starts_at: f64,
    pub deadline_at: f64,
    /// For a player who has lost their connection, the end of their time to come back.
    pub grace_until: PerSeat<Option<f64>>,
    pub end: Option<GameEnd>,
    pub wants_rematch: PerSeat<bool>,
    /// False from a lost connection until the server has sent the game again.
    pub is_current: bool,
}

#[derive(Default)]
pub struct LiveState {
    pub is_connected: bool,
    pub lobby: LobbyStatus,
    pub mine: Option<OnlineGame>,
    pub watched: Option<OnlineGame>,
    /// Someone else's challenge.
    pub invitation: Option<ChallengeView>,
    pub notice: Option<Notice>,
}

impl LiveState {
    pub fn games(&self) -> impl Iterator<Item = &OnlineGame> {
        self.mine.iter().chain(&self.watched)
    }

    pub fn game(&self, id: GameId) -> Option<&OnlineGame> {
        self.games().find(|game| game.state.game == id)
    }

    pub fn game_mut(&mut self, id: GameId) -> Option<&mut OnlineGame> {
        self.mine.iter_mut().chain(&mut self.watched).find(|game| game.state.game == id)
    }

    pub fn my_running_game(&self) -> Option<GameId> {
        self.mine.as_ref().filter(|game| game.end.is_none()).map(|game| game.state.game)
    }

    pub fn dismiss_my_finished_game(&mut self) {
        self.mine.take_if(|game| game.end.is_some());
    }

    pub fn lose_connection(&mut self) {
        self.is_connected = false;
        for game in self.mine.iter_mut().chain(&mut self.watched) {
            game.is_current = false;
        }
    }

    /// `None` if the message is about a game or a turn that this page does not hold.
    pub fn apply(&mut self, message: FromServer, now: f64) -> Option<()> {
        match message {
            FromServer::Queued { waited_ms, range } => {
                self.lobby = LobbyStatus::Queued { waited_ms, range }
            }
            FromServer::Idle => self.lobby = LobbyStatus::Idle,
            FromServer::Waiting { on } => self.lobby = LobbyStatus::Waiting(on),
            FromServer::Challenge(view) if view.mine => self.lobby = LobbyStatus::Challenging(view),
            FromServer::Challenge(view) => self.invitation = Some(view),
            FromServer::Game(state) if state.seat.is_some() => {
                self.lobby = LobbyStatus::Idle;
                self.notice = None;
                self.mine = Some(OnlineGame::new(*state, now));
            }
            FromServer::Game(state) => self.watched = Some(OnlineGame::new(*state, now)),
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
            FromServer::End(end) => match self.game_mut(end.game) {
                Some(game) => {
                    game.state.record.finish(Outcome { loser: end.loser, reason: end.reason });
                    game.end = Some(*end);
                }
                None if end.reason == Reason::Aborted => self.notice = Some(Notice::Aborted),
                None => {}
            },
            FromServer::Rematch { game, seat } => self.game_mut(game)?.wants_rematch[seat] = true,
            FromServer::Error(error) if !self.is_a_race(error.code) => {
                self.notice = Some(Notice::Error(error.code))
            }
            FromServer::Error(_) | FromServer::Pong | FromServer::Unknown => {}
        }
        Some(())
    }

    /// Whether a refusal only means that our message was overtaken by news that the page now has,
    /// such as a move that arrived after the game had ended.
    fn is_a_race(&self, code: ErrorCode) -> bool {
        match code {
            ErrorCode::WrongTurn | ErrorCode::AlreadyMoved | ErrorCode::GameNotLive => true,
            ErrorCode::AlreadyPlaying | ErrorCode::ChallengeGone => {
                self.my_running_game().is_some()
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
            wants_rematch: PerSeat::default(),
            is_current: true,
            state,
        }
    }
}

fn grace_until(away: Away, now: f64) -> PerSeat<Option<f64>> {
    away.map(|left| left.map(|left| now + left as f64))
}
