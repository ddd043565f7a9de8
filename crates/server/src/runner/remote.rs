//! The turns of bots that run on their owners' computers. They take no sandbox and no core, so waiting
//! for one delays only its own game.

use std::{sync::Arc, time::Duration};

use kob_protocol::{
    BotId, ErrorCode, GameId, Notes, Player, Problem, RemoteGame, ToRemoteBot, TurnReport,
};
use kob_rules::{PerSeat, Record, Seat, TurnRequest};
use kob_sandbox::Code;
use kob_store::{ConnectionId, Store};
use tokio::time::{Instant, sleep, timeout_at};

use super::{RemoteMove, RemoteRequest, RunnerError, Switchboard};
use crate::common::Timings;

#[derive(Clone)]
pub struct RemoteBots {
    pub switchboard: Arc<dyn Switchboard>,
    pub timings: Arc<Timings>,
    store: Store,
    /// Until then, a bot may be away only because this process was.
    all_back_at: Instant,
}

impl RemoteBots {
    pub fn new(
        switchboard: impl Switchboard + 'static,
        store: Store,
        timings: Arc<Timings>,
    ) -> Self {
        let all_back_at = Instant::now() + timings.remote_return;
        Self { switchboard: Arc::new(switchboard), store, timings, all_back_at }
    }

    /// A turn is asked again of each new socket, until its time is up.
    pub(super) async fn play(
        &self,
        bot: BotId,
        turn: TurnRequest,
    ) -> Result<TurnReport, RunnerError> {
        let limit = self.timings.remote_turn;
        let request = RemoteRequest::Move { position: turn.line.to_string(), memory: turn.memory };
        let mut deadline = Instant::now() + limit;
        let problem = loop {
            let presence = self.store.presence(bot).await?;
            let is_starting = Instant::now() < self.all_back_at;
            let may_come = presence.filter(|presence| {
                is_starting || presence.absent_for <= self.timings.remote_return
            });
            let Some(presence) = may_come else { break Problem::RemoteOffline };
            match timeout_at(
                deadline,
                self.ask_while_current(bot, presence.connection, request.clone()),
            )
            .await
            {
                Ok(Some(answer)) => return Ok(report_of(answer)),
                Ok(None) if is_starting => {
                    deadline = Instant::now() + limit + self.timings.remote_poll
                }
                Ok(None) if Instant::now() + self.timings.remote_poll >= deadline => {
                    break Problem::RemoteOffline;
                }
                Ok(None) => {}
                Err(_) => break Problem::RemoteLate { milliseconds: limit.as_millis() as u64 },
            }
            sleep(self.timings.remote_poll).await;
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
