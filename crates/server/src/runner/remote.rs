//! The turns of bots that run on their owners' computers. They take no sandbox and no core, so waiting
//! for one delays only its own game.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use kob_protocol::{
    BotId, ErrorCode, GameId, Notes, Player, Problem, RemoteGame, ToRemoteBot, TurnReport,
};
use kob_rules::{PerSeat, Record, Seat, TurnRequest};
use kob_sandbox::Code;
use kob_store::{ConnectionId, Presence, Store};
use tokio::time::{Instant, sleep, timeout};

use super::{RemoteMove, RemoteRequest, RunnerError, Switchboard};
use crate::common::Timings;

#[derive(Clone)]
pub struct RemoteBots {
    pub switchboard: Arc<dyn Switchboard>,
    pub timings: Arc<Timings>,
    store: Store,
    /// When the site was last known to be down.
    outage_at: Arc<Mutex<Instant>>,
}

impl RemoteBots {
    pub fn new(
        switchboard: impl Switchboard + 'static,
        store: Store,
        timings: Arc<Timings>,
    ) -> Self {
        let outage_at = Arc::new(Mutex::new(Instant::now()));
        Self { switchboard: Arc::new(switchboard), store, timings, outage_at }
    }

    /// For whoever finds the site down. A bot may be away only because of that, so turns wait for it.
    pub fn note_outage(&self) {
        *self.outage_at.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    async fn is_absence_excused(&self) -> bool {
        if !self.switchboard.takes_sockets().await {
            self.note_outage();
        }
        let outage_at = *self.outage_at.lock().unwrap_or_else(PoisonError::into_inner);
        outage_at.elapsed() < self.timings.remote_return
    }

    /// It waits out a fault of the database for as long as a live game does.
    async fn presence(&self, bot: BotId) -> Result<Option<Presence>, RunnerError> {
        let give_up_at = Instant::now() + self.timings.turn_patience;
        loop {
            let presence = self.store.presence(bot).await.inspect_err(|_| self.note_outage());
            if presence.is_ok() || Instant::now() >= give_up_at {
                return Ok(presence?);
            }
            sleep(self.timings.store_retry).await;
        }
    }

    /// A turn is asked again of each new socket, until its time is up.
    pub(super) async fn play(
        &self,
        bot: BotId,
        turn: TurnRequest,
    ) -> Result<TurnReport, RunnerError> {
        let limit = self.timings.remote_turn;
        let request = RemoteRequest::Move { position: turn.line.to_string(), memory: turn.memory };
        let mut time_left = limit;
        let problem = loop {
            let Some(presence) = self.presence(bot).await? else { break Problem::RemoteOffline };
            if presence.absent_for > self.timings.remote_return && !self.is_absence_excused().await
            {
                break Problem::RemoteOffline;
            }
            let asked_at = Instant::now();
            let asking = self.ask_while_current(bot, presence.connection, request.clone());
            match timeout(time_left, asking).await {
                Ok(Some(answer)) => return Ok(report_of(answer)),
                Ok(None) => sleep(self.timings.remote_poll).await,
                Err(_) => break Problem::RemoteLate { milliseconds: limit.as_millis() as u64 },
            }
            time_left = time_left.saturating_sub(asked_at.elapsed());
            if self.is_absence_excused().await {
                time_left = limit;
            } else if time_left.is_zero() {
                break Problem::RemoteOffline;
            }
        };
        if self.switchboard.had_outage_within(2 * limit) {
            return Err(RunnerError::Failed("a remote bot could not be reached".to_owned()));
        }
        Ok(TurnReport::failed(problem))
    }

    /// A socket can die without closing, and the bot then has a new one while the old seems to think.
    async fn ask_while_current(
        &self,
        bot: BotId,
        connection: ConnectionId,
        request: RemoteRequest,
    ) -> Option<RemoteMove> {
        let replaced = async {
            loop {
                sleep(self.timings.remote_poll).await;
                let presence = self.store.presence(bot).await;
                if presence.is_ok_and(|now| now.is_none_or(|now| now.connection != connection)) {
                    return;
                }
            }
        };
        tokio::select! {
            answer = self.switchboard.ask(connection, request) => answer,
            () = replaced => None,
        }
    }

    /// Tells a game's remote bots that it starts or, once its record has a reason, how it ended.
    pub async fn tell_of_game(
        &self,
        id: Option<GameId>,
        code: PerSeat<Option<&Code>>,
        players: PerSeat<&Player>,
        record: &Record,
    ) {
        for seat in Seat::BOTH {
            let Some(bot) = code[seat].and_then(Code::remote_bot) else { continue };
            let game = RemoteGame { game: id, seat, opponent: players[seat.other()].record_name() };
            let message = match record.reason {
                None => ToRemoteBot::Start(game),
                Some(reason) => ToRemoteBot::End {
                    game,
                    result: record.loser.map(|loser| loser.result_for(seat).into()),
                    reason,
                    turns: record.steps.len() as u32,
                },
            };
            self.tell(bot, RemoteRequest::Tell(message)).await;
        }
    }

    /// If this is lost, the socket finds out at its next heartbeat.
    pub async fn close(&self, bot: BotId, cause: ErrorCode) {
        self.tell(bot, RemoteRequest::Close(cause)).await;
    }

    async fn tell(&self, bot: BotId, request: RemoteRequest) {
        if let Ok(Some(presence)) = self.store.presence(bot).await
            && presence.absent_for == Duration::ZERO
        {
            self.switchboard.tell(presence.connection, request).await;
        }
    }
}

fn report_of(answer: RemoteMove) -> TurnReport {
    match answer.0 {
        Some((direction, memory)) => {
            TurnReport { choice: Ok(direction), ops: 0, memory, notes: Notes::default() }
        }
        None => TurnReport::failed(Problem::RemoteForfeit),
    }
}
