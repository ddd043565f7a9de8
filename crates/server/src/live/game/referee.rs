//! Plays a started game to its outcome. It feeds a [`Match`] with people's moves and bots' answers,
//! and tells the audience what happens.

use std::time::Duration;

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId, GameState, LiveGame, TurnReport};
use kob_rules::{Direction, Loser, Outcome, PerSeat, Reason, Record, Seat};
use kob_sandbox::Code;
use tokio::{
    task::{JoinError, JoinSet},
    time::{Instant, MissedTickBehavior, interval, sleep_until},
};

use super::{
    GameCommand, GameTask, SocketAction,
    journal::{Checkpoint, Saved},
    start::Play,
    turn::TurnClock,
};
use crate::{
    access::policy,
    live::{Client, admission::Ticket},
    runner::RunnerError,
};

type BotReply = (Seat, Result<TurnReport, RunnerError>);

/// Why a referee has stopped.
pub enum Ending {
    /// The game has an outcome, and the journal has it too.
    Decided,
    /// The journal has failed for too long.
    Unsaved,
    Stopped,
    /// The game has a later host.
    Superseded,
}

pub struct Referee<'a> {
    task: &'a mut GameTask,
    listed: LiveGame,
    code: PerSeat<Option<Code>>,
    state: Checkpoint,
    ticket: Ticket,
    clock: TurnClock,
    began_at: Instant,
    /// No pings go out while a turn is being saved, so silence counts only from then.
    pinged_since: Instant,
    thinking_bots: JoinSet<BotReply>,
    /// The game was resumed, and none of its people has been seen since.
    is_deserted: bool,
}

impl<'a> Referee<'a> {
    pub fn new(task: &'a mut GameTask, play: Play) -> Self {
        let Play { listed, code, checkpoint, ticket, is_resumed } = play;
        let timings = task.live.timings();
        let by_hand = task.setup().sides.map(|side| side.is_by_hand());
        let began_at = Instant::now();
        let has_two_people = task.setup().people().count() == 2;
        let clock = if is_resumed {
            TurnClock::resumed(timings, by_hand, began_at)
        } else {
            let countdown = if has_two_people { timings.countdown } else { Duration::ZERO };
            TurnClock::new(timings, by_hand, began_at + countdown)
        };
        Self {
            task,
            listed,
            code,
            state: checkpoint,
            ticket,
            clock,
            began_at,
            pinged_since: began_at,
            thinking_bots: JoinSet::new(),
            is_deserted: is_resumed,
        }
    }

    pub async fn play(&mut self) -> Ending {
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
                Some(command) = self.task.commands.recv() => match command {
                    GameCommand::From(client, action) => self.handle_action(&client, action),
                    GameCommand::Stop => return Ending::Stopped,
                },
                Some(reply) = self.thinking_bots.join_next() => self.handle_bot_reply(reply),
                () = sleep_until(wakeup.unwrap_or(now)), if wakeup.is_some() => {}
                _ = pings.tick() => self.task.audience.ping_players_quiet_for(ping_period / 2),
            }
            now = Instant::now();
            // A player is not away if their `Join` is waiting to be read, as it is at the start.
            if self.task.commands.is_empty() {
                self.check_presence(now);
            }
            if let Err(ending) = self.advance(now).await {
                return ending;
            }
        }
    }

    pub fn task(&self) -> &GameTask {
        self.task
    }

    pub fn id(&self) -> GameId {
        self.listed.id
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    /// Of the game's start or, once it has an outcome, of its end.
    pub async fn tell_remote_bots(&mut self) {
        let remote = &self.task.live.config().runner.remote;
        let code = self.code.as_ref().map(Option::as_ref);
        let players = self.listed.players.as_ref();
        let record = self.state.game.record();
        Box::pin(remote.tell_of_game(Some(self.listed.id), code, players, record)).await;
    }

    /// Tells everyone of the end, also those who joined while the result was being stored.
    pub fn announce(&mut self, end: &GameEnd) {
        while let Ok(command) = self.task.commands.try_recv() {
            if let Ok((client, SocketAction::Join)) = self.task.handle_outside_play(command) {
                self.send_game_state(&client, self.task.setup().seat_of(client.who()));
            }
        }
        let players = self.listed.players.as_ref();
        for (client, _) in self.task.audience.members() {
            let failures = policy::visible_failures(client.user(), players, &end.failures);
            client.send(&FromServer::End(Box::new(GameEnd { failures, ..end.clone() })));
        }
    }

    fn handle_action(&mut self, client: &Client, action: SocketAction) {
        let seat = self.task.setup().seat_of(client.who());
        match action {
            SocketAction::Join => self.join(client, seat),
            SocketAction::Leave => self.task.audience.remove(client),
            SocketAction::Move { turn, direction } => {
                if let Err(code) = self.steer(seat, turn, direction) {
                    client.send_error(code);
                }
            }
            SocketAction::Resign => match seat {
                Some(seat) => {
                    self.state.game.finish(Outcome::new(Loser::only(seat), Reason::Resign))
                }
                None => client.send_error(ErrorCode::NotYourMove),
            },
            SocketAction::Heard => {}
        }
    }

    fn join(&mut self, client: &Client, seat: Option<Seat>) {
        self.task.audience.add(client, seat);
        let is_back = seat.is_some_and(|seat| self.note_sighting(seat, Instant::now()));
        self.send_game_state(client, seat);
        if is_back {
            self.tell_presence();
        }
    }

    fn steer(
        &mut self,
        seat: Option<Seat>,
        turn: u32,
        direction: Direction,
    ) -> Result<(), ErrorCode> {
        let seat = seat.ok_or(ErrorCode::NotYourMove)?;
        if turn != self.state.game.turn() {
            return Err(ErrorCode::WrongTurn);
        }
        self.clock.steer(&mut self.state.game, seat, direction, Instant::now())
    }

    /// It asks nothing once the game is over.
    fn ask_bots(&mut self) {
        for seat in Seat::BOTH {
            let Some(code) = self.code[seat].clone() else { continue };
            let Some(request) = self.state.game.request(seat) else { continue };
            let turn = self.ticket.play(seat, code, request);
            self.thinking_bots.spawn(async move { (seat, turn.await) });
        }
    }

    fn handle_bot_reply(&mut self, reply: Result<BotReply, JoinError>) {
        let Ok((seat, Ok(report))) = reply else {
            tracing::error!(game = %self.id(), ?reply, "the runner failed, so the game is aborted");
            if let Ok((_, Err(RunnerError::NoRunner))) = reply {
                self.task.audience.tell(&FromServer::Error(ErrorCode::NoRunner.into()));
            }
            self.state.game.finish(Outcome::ABORTED);
            return;
        };
        self.state.game.report(seat, report.answer());
        self.state.failures[seat] = report.choice.err();
    }

    /// Plays the turn if it is due. Nobody hears of a turn or of an outcome before it is saved.
    async fn advance(&mut self, now: Instant) -> Result<(), Ending> {
        let turn = self.state.game.turn();
        let moves = self.play_turn_if_due(now);
        let is_over = self.state.game.outcome().is_some();
        if moves.is_some() || is_over {
            self.save(is_over).await?;
            if now.elapsed() > self.task.live.timings().player_ping {
                self.pinged_since = Instant::now();
            }
        }
        if let Some(PerSeat { a, b }) = moves {
            self.clock.open_turn(now, Instant::now());
            let deadline_ms = if is_over { 0 } else { milliseconds_to(self.clock.deadline()) };
            self.task.audience.tell(&FromServer::Turn { game: self.id(), turn, a, b, deadline_ms });
            self.ask_bots();
        }
        if is_over { Err(Ending::Decided) } else { Ok(()) }
    }

    fn play_turn_if_due(&mut self, now: Instant) -> Option<PerSeat<Direction>> {
        if self.state.game.outcome().is_some() {
            return None;
        }
        for seat in Seat::BOTH {
            if self.clock.begin_probe(&self.state.game, seat, now) {
                self.task.audience.ping(seat);
            }
        }
        let is_late = self.clock.judge(&self.state.game, now)?;
        if is_late.a || is_late.b {
            // Nobody can reconnect to a server that is stopping. The next host gives them the time.
            self.task.live.require_not_stopping().ok()?;
            if self.is_deserted || self.may_have_lost_moves() {
                tracing::warn!(game = %self.id(), "a missed turn may be no player's fault, so the game is aborted");
                self.state.game.finish(Outcome::ABORTED);
                return None;
            }
        }
        for seat in Seat::BOTH.into_iter().filter(|&seat| is_late[seat]) {
            self.state.game.choose(seat, Err(Reason::Timeout));
        }
        self.state.game.play_turn()
    }

    /// Whether a message from a player on another node may have been lost during this turn.
    fn may_have_lost_moves(&self) -> bool {
        let period = self.task.live.timings().longest_turn();
        self.task.handle.relay_broke_within(period)
            || self.task.live.coordinator().had_outage_within(period)
    }

    async fn save(&mut self, is_over: bool) -> Result<(), Ending> {
        let (live, hosting, state) = (&self.task.live, self.task.hosting, &self.state);
        let timings = live.timings();
        let patience = if is_over { timings.result_patience } else { timings.turn_patience };
        match live.keep_trying(patience, || live.journal().save(hosting, state)).await {
            Ok(Saved::Yes) => Ok(()),
            Ok(Saved::Superseded) => Err(Ending::Superseded),
            Err(_) => Err(Ending::Unsaved),
        }
    }

    fn check_presence(&mut self, now: Instant) {
        let has_changed = PerSeat::from_fn(|seat| self.note_sighting(seat, now));
        if has_changed.a || has_changed.b {
            self.tell_presence();
        }
    }

    /// Returns whether the player has come or gone.
    fn note_sighting(&mut self, seat: Seat, now: Instant) -> bool {
        let seen_at = self.task.audience.last_seen(seat, self.pinged_since);
        self.is_deserted &= seen_at.is_none_or(|moment| moment < self.began_at);
        self.clock.set_seen(seat, seen_at, now)
    }

    fn tell_presence(&self) {
        self.task.audience.tell(&FromServer::Presence {
            game: self.id(),
            away: self.clock.away(Instant::now()),
            deadline_ms: milliseconds_to(self.clock.deadline()),
        });
    }

    fn send_game_state(&self, client: &Client, seat: Option<Seat>) {
        let LiveGame { id, players, rated } = self.listed.clone();
        let steered_seat = seat.filter(|&seat| self.task.setup().sides[seat].is_by_hand());
        // The outcome counts only once it is stored.
        let record =
            Record { loser: None, reason: None, ..self.state.game.record_without_secrets() };
        client.send(&FromServer::Game(Box::new(GameState {
            deadline_ms: milliseconds_to(self.clock.deadline()),
            starts_in_ms: milliseconds_to(self.clock.opens_at()),
            moved: steered_seat.and_then(|seat| self.state.game.choice(seat)?.ok()),
            away: self.clock.away(Instant::now()),
            ..GameState::new(id, seat, record, players, rated)
        })));
    }
}

fn milliseconds_to(moment: Instant) -> u64 {
    (moment - Instant::now()).as_millis() as u64
}
