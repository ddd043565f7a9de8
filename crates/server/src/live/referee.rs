//! Plays a started game, turn by turn, to its outcome.

use std::time::Duration;

use kob_protocol::{ErrorCode, Failure, FromServer, GameEnd, GameId, GameState, TurnReport};
use kob_rules::{
    Direction, Loser, Memory, Outcome, PerSeat, PositionLine, Reason, Record, Seat, Seed,
    TurnRequest,
};
use tokio::{
    task::JoinSet,
    time::{Instant, MissedTickBehavior, interval, sleep_until},
};

use super::{
    Client,
    command::{Command, Deed},
    table::Table,
    turn::{Turn, Verdict},
};
use crate::{
    access::policy,
    runner::{Lane, RunnerError},
};

/// Time for two people to see who they have been given, and which snake is theirs.
const COUNTDOWN: Duration = Duration::from_secs(3);
const PING_EVERY: Duration = Duration::from_secs(1);

pub struct Referee {
    pub table: Table,
    /// It never holds the seed, which is secret until the game is stored.
    pub record: Record,
    pub failures: PerSeat<Option<Failure>>,
    game: GameId,
    seed: Seed,
    began_at: Instant,
    turn: Turn,
    memories: PerSeat<Memory>,
    thinking: JoinSet<(Seat, Result<TurnReport, RunnerError>)>,
}

impl Referee {
    pub fn new(table: Table, game: GameId, seed: Seed, record: Record) -> Self {
        let entrants = table.pairing.entrants.as_ref();
        let began_at = Instant::now();
        let has_two_people = entrants.map(|entrant| entrant.who).both().is_some();
        let opens_at = if has_two_people { began_at + COUNTDOWN } else { began_at };
        let turn = Turn::first(entrants.map(|entrant| entrant.code.is_none()), opens_at);
        let (failures, memories, thinking) = Default::default();
        Self { table, record, failures, game, seed, began_at, turn, memories, thinking }
    }

    pub async fn play(&mut self) -> Outcome {
        self.table.audience.members().for_each(|(client, seat)| self.show_game(client, seat));
        self.ask_bots();
        let mut pings = interval(PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut now = Instant::now();
        loop {
            let moment = self.turn.next_moment(now);
            let ended = tokio::select! {
                biased;
                Some(command) = self.table.inbox.recv() => self.obey(command),
                Some(answer) = self.thinking.join_next() => self.hear_bot(answer.ok()),
                () = sleep_until(moment.unwrap_or(now)), if moment.is_some() => None,
                _ = pings.tick() => {
                    self.table.audience.ping_quiet_players(PING_EVERY / 2);
                    None
                }
            };
            now = Instant::now();
            // The players' tabs are still in the inbox when the game begins.
            if self.table.inbox.is_empty() {
                self.check_presence(now);
            }
            if let Some(outcome) = ended.or_else(|| self.judge(now)) {
                return outcome;
            }
        }
    }

    /// Tells everyone, also those who came in while the result was being stored.
    pub fn announce(&mut self, end: &GameEnd) {
        while let Ok(command) = self.table.inbox.try_recv() {
            match command {
                Command::From(client, Deed::Move { .. } | Deed::Resign) => {
                    client.refuse(ErrorCode::GameNotLive)
                }
                other => _ = self.obey(other),
            }
        }
        let players = self.table.pairing.entrants.as_ref().map(|entrant| &entrant.player);
        for (client, _) in self.table.audience.members() {
            let failures = policy::visible_failures(client.user(), players, &end.failures);
            client.send(&FromServer::End(Box::new(GameEnd { failures, ..end.clone() })));
        }
    }

    fn obey(&mut self, command: Command) -> Option<Outcome> {
        let Command::From(client, deed) = command else { return Some(Outcome::ABORTED) };
        match deed {
            Deed::Join => {
                let seat = self.table.pairing.seat_of(client.who());
                self.table.audience.add(&client, seat);
                let is_back =
                    seat.is_some_and(|seat| self.turn.set_present(seat, true, Instant::now()));
                self.show_game(&client, seat);
                if is_back {
                    self.tell_presence();
                }
            }
            Deed::Leave => self.table.audience.remove(&client),
            Deed::Move { turn, direction } => {
                _ = self.steer(&client, turn, direction).map_err(|code| client.refuse(code));
            }
            Deed::Resign => match self.table.pairing.seat_of(client.who()) {
                Some(seat) => return Some(Outcome::new(Loser::only(seat), Reason::Resign)),
                None => client.refuse(ErrorCode::NotYourMove),
            },
            Deed::Cancel | Deed::Pong => {}
        }
        None
    }

    fn steer(&mut self, client: &Client, turn: u32, way: Direction) -> Result<(), ErrorCode> {
        let seat = self.table.pairing.seat_of(client.who()).ok_or(ErrorCode::NotYourMove)?;
        if turn != self.record.steps.len() as u32 + 1 {
            return Err(ErrorCode::WrongTurn);
        }
        self.turn.steer(seat, way, Instant::now())
    }

    fn ask_bots(&mut self) {
        for seat in Seat::BOTH {
            let Some(code) = self.table.pairing.entrants[seat].code.clone() else { continue };
            let request = TurnRequest {
                line: PositionLine::new(&self.record, seat),
                seed: self.seed,
                budget: self.table.arena.0.budget,
                memory: std::mem::take(&mut self.memories[seat]),
            };
            let runner = self.table.arena.0.runner.clone();
            self.thinking.spawn(async move {
                (seat, runner.play(Lane::Live, code, request).await.map(|(report, _)| report))
            });
        }
    }

    fn hear_bot(
        &mut self,
        answer: Option<(Seat, Result<TurnReport, RunnerError>)>,
    ) -> Option<Outcome> {
        let Some((seat, Ok(report))) = answer else {
            tracing::error!(game = %self.game, ?answer, "the runner failed, so the game is aborted");
            if let Some((_, Err(RunnerError::NoRunner))) = answer {
                self.table.audience.tell(&FromServer::Error(ErrorCode::NoRunner.into()));
            }
            return Some(Outcome::ABORTED);
        };
        self.turn.bot_chose(seat, report.choice.as_ref().copied().map_err(Failure::reason));
        self.failures[seat] = report.choice.err();
        self.memories[seat] = report.memory;
        None
    }

    fn judge(&mut self, now: Instant) -> Option<Outcome> {
        let moves = match self.turn.verdict(now)? {
            Verdict::Play(moves) => moves,
            Verdict::End(outcome) => return Some(outcome),
        };
        self.record.steps.push(moves);
        self.turn.next(now);
        let loser = self.record.last_position().loser();
        self.table.audience.tell(&FromServer::Turn {
            game: self.game,
            turn: self.record.steps.len() as u32,
            a: moves.a,
            b: moves.b,
            deadline_ms: if loser.is_some() { 0 } else { milliseconds_to(self.turn.deadline()) },
        });
        if loser.is_none() {
            self.ask_bots();
        }
        loser.map(|loser| Outcome::new(loser, Reason::Crash))
    }

    fn check_presence(&mut self, now: Instant) {
        let news = Seat::BOTH.map(|seat| {
            self.turn.set_present(seat, self.table.audience.is_present(seat, self.began_at), now)
        });
        if news.contains(&true) {
            self.tell_presence();
        }
    }

    fn tell_presence(&self) {
        let (away, deadline_ms) =
            (self.turn.away(Instant::now()), milliseconds_to(self.turn.deadline()));
        self.table.audience.tell(&FromServer::Presence { game: self.game, away, deadline_ms });
    }

    fn show_game(&self, client: &Client, seat: Option<Seat>) {
        let pairing = &self.table.pairing;
        let players = pairing.entrants.as_ref().map(|entrant| entrant.player.clone());
        client.send(&FromServer::Game(Box::new(GameState {
            deadline_ms: milliseconds_to(self.turn.deadline()),
            starts_in_ms: milliseconds_to(self.turn.opens_at),
            moved: seat.and_then(|seat| self.turn.moved(seat)),
            away: self.turn.away(Instant::now()),
            ..GameState::new(self.game, seat, self.record.clone(), players, pairing.rated)
        })));
    }
}

fn milliseconds_to(moment: Instant) -> u64 {
    (moment - Instant::now()).as_millis() as u64
}
