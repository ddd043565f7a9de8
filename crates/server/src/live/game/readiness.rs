//! The wait before a game: for those who steer by hand to be looking, and for room on the runner.

use std::{future::pending, time::Duration};

use kob_protocol::{ErrorCode, FromServer, PlaceInLine, WaitingOn};
use kob_rules::{PerSeat, Seat};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::{GameCommand, GameTask, SocketAction, task::Halt};
use crate::live::{
    Client, Sight,
    admission::{Standing, Ticket},
    lobby::{Command, SeatedGame, Wait},
};

/// Most games start sooner, and nobody is told what those were waiting for.
const MOMENT: Duration = Duration::from_millis(200);

pub struct Readiness<'a> {
    task: &'a mut GameTask,
    game: &'a SeatedGame,
    began_at: Instant,
    /// It is taken once the people are there, so that a wait for them holds no room on the runner.
    ticket: Option<Ticket>,
    /// For one who steers by hand: since when they have had no socket.
    gone_since: PerSeat<Option<Instant>>,
    /// Since when the game has been waiting for nothing but its people.
    called_at: Option<Instant>,
    told: Option<(Wait, Option<PlaceInLine>)>,
}

impl<'a> Readiness<'a> {
    pub fn new(task: &'a mut GameTask, game: &'a SeatedGame) -> Self {
        Self {
            task,
            game,
            began_at: Instant::now(),
            ticket: None,
            gone_since: PerSeat::default(),
            called_at: None,
            told: None,
        }
    }

    pub async fn wait(mut self) -> Result<Ticket, Halt> {
        let ping_period = self.task.live.timings().player_ping;
        let mut pings = interval(ping_period);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let moment_ends = self.began_at + MOMENT;
            tokio::select! {
                biased;
                Some(command) = self.task.commands.recv() => self.handle_command(command)?,
                () = standing_changed(&mut self.ticket) => {}
                () = sleep_until(moment_ends), if Instant::now() < moment_ends => {}
                _ = pings.tick() => self.task.audience.ping_players_quiet_for(ping_period / 2),
            }
            // An unread command may be the `Join` of someone who seems to be missing.
            if self.task.commands.is_empty()
                && let Some(ticket) = self.check().await?
            {
                return Ok(ticket);
            }
        }
    }

    fn handle_command(&mut self, command: GameCommand) -> Result<(), Halt> {
        let (client, action) = self.task.handle_outside_play(command)?;
        let Some(seat) = self.game.setup.seat_of(client.who()) else { return Ok(()) };
        match action {
            SocketAction::Join => {
                self.gone_since[seat] = None;
                self.tell_wait(&client, seat);
                if client.sight() == Sight::Visible {
                    client.ping();
                }
            }
            // A page may be reloading, and gets the grace. A program that hangs up has left.
            SocketAction::Leave
                if client.sight() == Sight::Unstated
                    && self.is_missing(seat)
                    && self.task.commands.is_empty() =>
            {
                return Err(self.call_off_for(|other| other == seat));
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the ticket once the game can start.
    async fn check(&mut self) -> Result<Option<Ticket>, Halt> {
        self.call_off_if_gone()?;
        let silence = self.task.live.timings().player_silence;
        let is_absent = PerSeat::from_fn(|seat| {
            self.game.setup.sides[seat].is_by_hand() && !self.task.audience.is_ready(seat, silence)
        });
        let lacks_someone = is_absent.a || is_absent.b;
        if self.ticket.is_none() && !lacks_someone {
            self.ticket = Some(self.task.live.admission().request(self.game.setup.bots()));
        }
        match self.ticket.as_ref().map(Ticket::standing) {
            Some(Standing::InLine(line)) => {
                self.called_at = None;
                self.announce_wait(Wait::Runner, Some(line)).await?;
            }
            _ if lacks_someone => {
                self.call(is_absent)?;
                if self.began_at.elapsed() >= MOMENT {
                    self.announce_wait(Wait::People(is_absent), None).await?;
                }
            }
            _ if self.awaits_other_nodes() => {}
            _ => return Ok(self.ticket.take()),
        }
        Ok(None)
    }

    /// Whether one who must have a socket has none. A link waits for its sender.
    fn is_missing(&self, seat: Seat) -> bool {
        let side = self.game.setup.sides[seat];
        let sender = self.game.unused_link().map(|(sender, _)| sender);
        side.is_by_hand() && side.who() != sender && !self.task.audience.has_socket(seat)
    }

    fn call_off_if_gone(&mut self) -> Result<(), Halt> {
        let grace = self.task.live.timings().grace.max(MOMENT);
        let has_left = PerSeat::from_fn(|seat| {
            self.is_missing(seat)
                && self.gone_since[seat].get_or_insert_with(Instant::now).elapsed() >= grace
        });
        if has_left.a || has_left.b {
            return Err(self.call_off_for(|seat| has_left[seat]));
        }
        Ok(())
    }

    /// Gives those who are not looking a while to come. A link waits for its sender until it expires.
    fn call(&mut self, is_absent: PerSeat<bool>) -> Result<(), Halt> {
        let sender =
            self.game.unused_link().and_then(|(sender, _)| self.game.setup.seat_of(sender));
        if sender.is_some_and(|seat| is_absent[seat]) {
            self.ticket = None;
            self.called_at = None;
            return Ok(());
        }
        let called_at = self.called_at.get_or_insert_with(Instant::now);
        if called_at.elapsed() < self.task.live.timings().ready_check {
            return Ok(());
        }
        Err(self.call_off_for(|seat| is_absent[seat]))
    }

    /// Someone whose bot plays for them is not waited for, except for the moment that a socket on
    /// another node needs to join.
    fn awaits_other_nodes(&self) -> bool {
        let is_unjoined = |seat| {
            self.game.setup.sides[seat].who().is_some() && !self.task.audience.has_socket(seat)
        };
        let join_wait = self.task.live.coordinator().join_wait();
        self.began_at.elapsed() < join_wait && Seat::BOTH.into_iter().any(is_unjoined)
    }

    fn call_off_for(&self, has_left: impl Fn(Seat) -> bool) -> Halt {
        let seats = Seat::BOTH.into_iter().filter(|&seat| has_left(seat));
        let leavers = seats.filter_map(|seat| self.game.setup.sides[seat].who()).collect();
        Halt::CalledOff { leavers, cause: ErrorCode::MissedGame }
    }

    /// The cause goes into the lobby. The place in line changes often, and goes only to the sockets.
    async fn announce_wait(&mut self, wait: Wait, line: Option<PlaceInLine>) -> Result<(), Halt> {
        if self.told == Some((wait, line)) {
            return Ok(());
        }
        if self.told.map(|(told, _)| told) != Some(wait) {
            let hosting = self.task.hosting;
            match self.task.live.change(Command::Waits { hosting, wait }).await {
                Ok(()) => {}
                Err(error) if error.code() == ErrorCode::GameNotLive => {
                    return Err(Halt::Superseded);
                }
                // The database is down. The next check tries again.
                Err(_) => return Ok(()),
            }
        }
        self.told = Some((wait, line));
        for (client, seat) in self.task.audience.members() {
            if let Some(seat) = seat {
                self.tell_wait(client, seat);
            }
        }
        Ok(())
    }

    fn tell_wait(&self, client: &Client, seat: Seat) {
        let Some((wait, line)) = self.told else { return };
        let on = self.game.waiting_on(wait, seat);
        // A program that is connected is looking, and may not know this value.
        if on != WaitingOn::You || client.sight() != Sight::Unstated {
            client.send(&FromServer::Waiting { on, line });
        }
    }
}

async fn standing_changed(ticket: &mut Option<Ticket>) {
    match ticket {
        Some(ticket) => ticket.changed().await,
        None => pending().await,
    }
}
