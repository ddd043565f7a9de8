//! Plays a started game to its outcome. It feeds a [`Match`] with people's moves and bots' answers,
//! and tells the audience what happens.

use kob_protocol::{ErrorCode, Failure, FromServer, GameEnd, GameId, GameState, TurnReport};
use kob_rules::{Direction, Loser, Match, Outcome, PerSeat, Reason, Record, Seat};
use tokio::{
    task::{JoinError, JoinSet},
    time::{Instant, MissedTickBehavior, interval, sleep_until},
};

use super::{GameCommand, GameTask, SocketAction, turn::TurnClock};
use crate::{
    access::policy,
    live::Client,
    runner::{Lane, RunnerError},
};

type BotReply = (Seat, Result<TurnReport, RunnerError>);

pub struct Referee<'a> {
    task: &'a mut GameTask,
    id: GameId,
    game: Match,
    clock: TurnClock,
    began_at: Instant,
    thinking_bots: JoinSet<BotReply>,
    failures: PerSeat<Option<Failure>>,
}

impl<'a> Referee<'a> {
    pub fn new(task: &'a mut GameTask, id: GameId, game: Match) -> Self {
        let timings = task.live.timings();
        let participants = task.setup.participants.as_ref();
        let began_at = Instant::now();
        let has_two_people = participants.a.who.is_some() && participants.b.who.is_some();
        let opens_at = if has_two_people { began_at + timings.countdown } else { began_at };
        let by_hand = participants.map(|participant| !participant.is_bot());
        Self {
            clock: TurnClock::new(timings, by_hand, opens_at),
            task,
            id,
            game,
            began_at,
            thinking_bots: JoinSet::new(),
            failures: PerSeat::default(),
        }
    }

    pub async fn play(&mut self) -> Outcome {
        for (client, seat) in self.task.audience.members() {
            self.send_game_state(client, seat);
        }
        self.ask_bots();
        let ping_period = self.task.live.timings().player_ping;
        let mut pings = interval(ping_period);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut now = Instant::now();
        loop {
            let wakeup = self.clock.next_wakeup(now);
            tokio::select! {
                biased;
                Some(command) = self.task.commands.recv() => self.handle_command(command),
                Some(reply) = self.thinking_bots.join_next() => self.handle_bot_reply(reply),
                () = sleep_until(wakeup.unwrap_or(now)), if wakeup.is_some() => {}
                _ = pings.tick() => self.task.audience.ping_players_quiet_for(ping_period / 2),
            }
            now = Instant::now();
            // A player is not away if their `Join` is waiting to be read, as it is at the start.
            if self.task.commands.is_empty() {
                self.check_presence(now);
            }
            self.play_turn_if_due(now);
            if let Some(outcome) = self.game.outcome() {
                return outcome;
            }
        }
    }

    pub fn task(&self) -> &GameTask {
        self.task
    }

    /// The moves so far, as anyone may see them. It leaves out the seed and the budget, and also the
    /// outcome, which counts only once it is stored.
    pub fn public_record(&self) -> Record {
        Record { loser: None, reason: None, ..self.game.record_without_secrets() }
    }

    /// Why each bot forfeited, if it did.
    pub fn failures(&self) -> &PerSeat<Option<Failure>> {
        &self.failures
    }

    /// Tells everyone of the end, also those who joined while the result was being stored.
    pub fn announce(&mut self, end: &GameEnd) {
        while let Ok(command) = self.task.commands.try_recv() {
            match command {
                GameCommand::From(client, SocketAction::Move { .. } | SocketAction::Resign) => {
                    client.send_error(ErrorCode::GameNotLive);
                }
                other => self.handle_command(other),
            }
        }
        let players = self.task.setup.players();
        for (client, _) in self.task.audience.members() {
            let failures = policy::visible_failures(client.user(), players, &end.failures);
            client.send(&FromServer::End(Box::new(GameEnd { failures, ..end.clone() })));
        }
    }

    fn handle_command(&mut self, command: GameCommand) {
        let GameCommand::From(client, action) = command else {
            self.game.finish(Outcome::ABORTED);
            return;
        };
        match action {
            SocketAction::Join => self.join(&client),
            SocketAction::Leave => self.task.audience.remove(&client),
            SocketAction::Move { turn, direction } => {
                if let Err(code) = self.steer(&client, turn, direction) {
                    client.send_error(code);
                }
            }
            SocketAction::Resign => match self.task.setup.seat_of(client.who()) {
                Some(seat) => self.game.finish(Outcome::new(Loser::only(seat), Reason::Resign)),
                None => client.send_error(ErrorCode::NotYourMove),
            },
            SocketAction::Cancel | SocketAction::Pong => {}
        }
    }

    fn join(&mut self, client: &Client) {
        let seat = self.task.setup.seat_of(client.who());
        self.task.audience.add(client, seat);
        let is_back = match seat {
            Some(seat) => self.clock.set_present(seat, true, Instant::now()),
            None => false,
        };
        self.send_game_state(client, seat);
        if is_back {
            self.tell_presence();
        }
    }

    fn steer(&mut self, client: &Client, turn: u32, direction: Direction) -> Result<(), ErrorCode> {
        let seat = self.task.setup.seat_of(client.who()).ok_or(ErrorCode::NotYourMove)?;
        if turn != self.game.turn() {
            return Err(ErrorCode::WrongTurn);
        }
        self.clock.steer(&mut self.game, seat, direction, Instant::now())
    }

    /// It asks nothing once the game is over.
    fn ask_bots(&mut self) {
        for seat in Seat::BOTH {
            let Some(code) = self.task.setup.participants[seat].code.clone() else { continue };
            let Some(request) = self.game.request(seat) else { continue };
            let runner = self.task.live.config().runner.clone();
            self.thinking_bots.spawn(async move {
                let played = runner.play(Lane::Live, code, request).await;
                (seat, played.map(|(report, _cpu)| report))
            });
        }
    }

    fn handle_bot_reply(&mut self, reply: Result<BotReply, JoinError>) {
        let Ok((seat, Ok(report))) = reply else {
            tracing::error!(game = %self.id, ?reply, "the runner failed, so the game is aborted");
            if let Ok((_, Err(RunnerError::NoRunner))) = reply {
                self.task.audience.tell(&FromServer::Error(ErrorCode::NoRunner.into()));
            }
            self.game.finish(Outcome::ABORTED);
            return;
        };
        self.game.report(seat, report.answer());
        self.failures[seat] = report.choice.err();
    }

    fn play_turn_if_due(&mut self, now: Instant) {
        let turn = self.game.turn();
        let Some(moves) = self.clock.play_turn_if_due(&mut self.game, now) else { return };
        let is_over = self.game.outcome().is_some();
        self.task.audience.tell(&FromServer::Turn {
            game: self.id,
            turn,
            a: moves.a,
            b: moves.b,
            deadline_ms: if is_over { 0 } else { milliseconds_to(self.clock.deadline()) },
        });
        self.ask_bots();
    }

    fn check_presence(&mut self, now: Instant) {
        let silence = self.task.live.timings().player_silence;
        let mut has_changed = false;
        for seat in Seat::BOTH {
            let is_present = self.task.audience.is_present(seat, self.began_at, silence);
            has_changed |= self.clock.set_present(seat, is_present, now);
        }
        if has_changed {
            self.tell_presence();
        }
    }

    fn tell_presence(&self) {
        self.task.audience.tell(&FromServer::Presence {
            game: self.id,
            away: self.clock.away(Instant::now()),
            deadline_ms: milliseconds_to(self.clock.deadline()),
        });
    }

    fn send_game_state(&self, client: &Client, seat: Option<Seat>) {
        let setup = &self.task.setup;
        let players = setup.players().map(Clone::clone);
        let steered_seat = seat.filter(|&seat| !setup.participants[seat].is_bot());
        client.send(&FromServer::Game(Box::new(GameState {
            deadline_ms: milliseconds_to(self.clock.deadline()),
            starts_in_ms: milliseconds_to(self.clock.opens_at()),
            moved: steered_seat.and_then(|seat| self.game.choice(seat)?.ok()),
            away: self.clock.away(Instant::now()),
            ..GameState::new(self.id, seat, self.public_record(), players, setup.rated)
        })));
    }
}

fn milliseconds_to(moment: Instant) -> u64 {
    (moment - Instant::now()).as_millis() as u64
}
