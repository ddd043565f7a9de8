//! One game's task, from the moment that it is agreed until its result is stored.

use std::{pin::pin, time::Duration};

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId, LiveGame, WaitingOn};
use kob_rules::{Map, Outcome, Reason, Record, Seat, Seed};
use tokio::time::sleep;

use super::{
    Arena,
    audience::Audience,
    command::{Command, Commands, Deed, TableHandle},
    referee::Referee,
    seating::{Pairing, Venue},
};
use crate::{
    common::{ServerError, ServerResult, random_bits},
    runner::Place,
};

/// For the sockets on other nodes to join, or their players would begin by using up their grace.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(2);
/// Longer than a turn can last, with a player's grace.
const LONGEST_TURN: Duration = Duration::from_secs(30);

pub struct Table {
    pub arena: Arena,
    pub pairing: Pairing,
    pub inbox: Commands,
    pub audience: Audience,
    venue: Venue,
}

struct CalledOff;

impl Table {
    pub fn open(arena: Arena, venue: Venue, pairing: Pairing) -> TableHandle {
        let (handle, inbox) = TableHandle::new(venue);
        tokio::spawn(Self { arena, pairing, inbox, audience: Audience::default(), venue }.run());
        handle
    }

    async fn run(mut self) {
        let Ok(place) = self.wait_until_ready().await else { return self.call_off(None).await };
        let (game, seed, record) = match self.start().await {
            Ok(started) => started,
            Err(error) => return self.call_off(Some(error)).await,
        };
        let (arena, table) = (self.arena.clone(), self.venue.table);
        let mut referee = Referee::new(self, game, seed, record);
        let outcome = referee.play().await;
        drop(place);

        // The move may have been made in time, and lost between the nodes.
        let is_unfair = outcome.reason == Reason::Timeout && referee.table.was_lately_cut();
        let mut record = referee.record.clone();
        record.finish(if is_unfair { Outcome::ABORTED } else { outcome });

        // The players are free, and the record is stored, before anyone hears of the end.
        let end = arena.store_result(game, record, &referee.failures).await;
        tracing::debug!(game = game.0, reason = ?end.reason, "a game ended");
        _ = referee.table.free_players(Some(&end)).await;
        arena.room().close_table(table);
        referee.announce(&end);
    }

    fn was_lately_cut(&self) -> bool {
        let room = self.arena.room();
        room.table(self.venue.table).is_some_and(|table| table.was_cut_within(LONGEST_TURN))
            || self.arena.0.bus.as_ref().is_some_and(|bus| bus.was_cut_within(LONGEST_TURN))
    }

    /// Gives the runner's place, for a game with a bot.
    async fn wait_until_ready(&mut self) -> Result<Option<Place>, CalledOff> {
        let (arena, entrants) = (self.arena.clone(), &self.pairing.entrants);
        let has_a_bot = entrants.seat_where(|entrant| entrant.code.is_some()).is_some();
        let (mut free_place, mut place) = (pin!(arena.0.bot_games.take()), None);
        let (mut arrivals, mut awaits_people) =
            (pin!(sleep(TIME_TO_ARRIVE)), arena.0.bus.is_some());
        loop {
            let awaits_runner = has_a_bot && place.is_none();
            if !awaits_runner && (!awaits_people || self.everyone_is_here()) {
                return Ok(place);
            }
            tokio::select! {
                biased;
                taken = &mut free_place, if awaits_runner => place = Some(taken),
                command = self.inbox.recv() => self.obey(command.ok_or(CalledOff)?, awaits_runner)?,
                () = &mut arrivals, if awaits_people => awaits_people = false,
            }
        }
    }

    fn everyone_is_here(&self) -> bool {
        let is_here = |seat| self.pairing.entrants[seat].who.is_none() || self.has_a_tab(seat);
        Seat::BOTH.into_iter().all(is_here)
    }

    fn has_a_tab(&self, seat: Seat) -> bool {
        self.audience.tabs_of(seat).next().is_some()
    }

    /// Before the game has started.
    fn obey(&mut self, command: Command, awaits_runner: bool) -> Result<(), CalledOff> {
        let Command::From(client, deed) = command else { return Err(CalledOff) };
        let seat = self.pairing.seat_of(client.who());
        match deed {
            Deed::Join => {
                self.audience.add(&client, seat);
                if awaits_runner {
                    client.send(&FromServer::Waiting { on: WaitingOn::Runner });
                }
            }
            Deed::Leave => {
                self.audience.remove(&client);
                let has_no_hands =
                    |seat| self.pairing.entrants[seat].code.is_none() && !self.has_a_tab(seat);
                if self.inbox.is_empty() && seat.is_some_and(has_no_hands) {
                    return Err(CalledOff);
                }
            }
            Deed::Cancel => return Err(CalledOff),
            Deed::Move { .. } | Deed::Resign => client.refuse(ErrorCode::GameNotLive),
            Deed::Pong => {}
        }
        Ok(())
    }

    async fn start(&self) -> ServerResult<(GameId, Seed, Record)> {
        let (arena, Pairing { entrants, walls, rated }) = (&self.arena, &self.pairing);
        let seed = Seed::from_bits(random_bits()?);
        let map = Map::generate(seed, *walls);
        let players = entrants.as_ref().map(|entrant| &entrant.player);
        let id = arena.0.store.start_game(&map, seed, arena.0.budget, *rated, players).await?;
        arena.room().reach(arena, self.venue.started(id));

        let mut desk = arena.desk().await?;
        let live = LiveGame { id, players: players.map(Clone::clone), rated: *rated };
        desk.list_as_live(self.venue, live).await?;
        desk.commit().await?;
        Ok((id, seed, Record::new(map)))
    }

    async fn call_off(mut self, why: Option<ServerError>) {
        _ = self.free_players(None).await;
        self.arena.room().close_table(self.venue.table);
        while let Ok(command) = self.inbox.try_recv() {
            _ = self.obey(command, false);
        }
        self.audience.tell(&FromServer::Idle);
        why.into_iter().for_each(|error| self.audience.tell(&FromServer::Error(error.into())));
    }

    /// If the database fails here, the reaper frees them when it is back.
    async fn free_players(&self, end: Option<&GameEnd>) -> ServerResult<()> {
        let mut desk = self.arena.desk().await?;
        desk.unseat(self.venue.table, None).await?;
        if let Some(end) = end {
            desk.offer_rematch(self.pairing.clone(), end).await?;
        }
        desk.commit().await
    }
}
