//! One game's task, from the moment that it is agreed until its result is stored.

use std::time::Duration;

use tokio::{
    sync::{SemaphorePermit, mpsc},
    time::sleep,
};

use super::{Arena, Client, Entrant, audience::Audience, referee::Referee};
use crate::{
    protocol::{ErrorCode, FromServer, GameEnd, GameId, LiveGame, WaitingOn},
    rules::{Direction, Map, Outcome, PerSeat, Record, Seat, Seed, WallCount},
    server::{Reply, random_bits, tokens::Who},
};

const STORE_ATTEMPTS: u32 = 3;
const TRY_AGAIN_AFTER: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Pairing {
    pub entrants: PerSeat<Entrant>,
    pub walls: WallCount,
    pub rated: bool,
}

impl Pairing {
    pub fn in_random_seats(first: Entrant, second: Entrant, walls: WallCount) -> Self {
        let seat = Seat::BOTH[random_bits().unwrap_or_default() as usize % 2];
        Self { entrants: PerSeat::seen_from(seat, first, second), walls, rated: false }
    }

    pub fn seat_of(&self, who: Who) -> Option<Seat> {
        self.entrants.seat_where(|entrant| entrant.who == Some(who))
    }
}

pub enum Command {
    Join(Client),
    Leave(Client),
    Move {
        client: Client,
        turn: u32,
        direction: Direction,
    },
    Resign(Client),
    /// Calls the game off, if it is still waiting for the runner.
    Cancel,
    /// Ends it with no result.
    Abort,
}

/// The channel is unbounded, but each socket's rate is not.
#[derive(Clone)]
pub struct TableHandle {
    commands: mpsc::UnboundedSender<Command>,
    people: PerSeat<Option<Who>>,
}

impl TableHandle {
    pub fn open(arena: Arena, pairing: Pairing) -> Self {
        let (commands, inbox) = mpsc::unbounded_channel();
        let handle =
            Self { commands, people: pairing.entrants.as_ref().map(|entrant| entrant.who) };
        let table = Table { arena, pairing, inbox, audience: Audience::default() };
        tokio::spawn(table.run(handle.clone()));
        handle
    }

    pub fn send(&self, command: Command) {
        _ = self.commands.send(command);
    }

    pub fn first_person(&self) -> Option<Who> {
        self.people.a.or(self.people.b)
    }

    pub fn seats(&self, who: Who) -> bool {
        self.people.seat_where(|&person| person == Some(who)).is_some()
    }
}

pub struct Table {
    pub arena: Arena,
    pub pairing: Pairing,
    pub inbox: mpsc::UnboundedReceiver<Command>,
    pub audience: Audience,
}

impl Table {
    async fn run(mut self, handle: TableHandle) {
        let arena = self.arena.clone();
        let Some(place) = self.wait_for_runner(&arena).await else {
            return self.call_off(None);
        };
        let (game, seed, record) = match self.start(handle).await {
            Ok(started) => started,
            Err(error) => return self.call_off(Some(FromServer::Error(error))),
        };
        let mut referee = Referee::new(self, game, seed, record);
        let outcome = referee.play().await;
        drop(place);

        // The players are free, and the record is stored, before anyone hears of the end.
        let end = store_result(&arena, game, outcome, &mut referee).await;
        tracing::debug!(game = game.0, reason = ?end.reason, "a game ended");
        let mut lobby = arena.lobby();
        lobby.live.remove(&game);
        lobby.unseat(&referee.table.pairing);
        lobby.offer_rematch(referee.table.pairing.clone(), &end);
        referee.announce(&end);
    }

    /// `None` if the game is called off meanwhile.
    async fn wait_for_runner<'a>(&mut self, arena: &'a Arena) -> Option<SemaphorePermit<'a>> {
        let has_a_bot =
            self.pairing.entrants.seat_where(|entrant| entrant.code.is_some()).is_some();
        let mut place = std::pin::pin!(arena.0.bot_games.acquire_many(has_a_bot.into()));
        loop {
            let command = tokio::select! {
                biased;
                place = &mut place => return place.ok(),
                command = self.inbox.recv() => command?,
            };
            match command {
                Command::Join(client) => {
                    self.audience.add(&client, self.pairing.seat_of(client.who()));
                    client.send(&FromServer::Waiting { on: WaitingOn::Runner });
                }
                Command::Leave(client) => self.audience.remove(&client),
                Command::Cancel | Command::Abort => return None,
                Command::Move { client, .. } | Command::Resign(client) => {
                    client.refuse(ErrorCode::GameNotLive)
                }
            }
            let has_no_hands = |seat| {
                self.pairing.entrants[seat].code.is_none()
                    && self.audience.tabs_of(seat).next().is_none()
            };
            if self.inbox.is_empty() && Seat::BOTH.into_iter().any(has_no_hands) {
                return None;
            }
        }
    }

    async fn start(&self, handle: TableHandle) -> Reply<(GameId, Seed, Record)> {
        let Pairing { entrants, walls, rated } = &self.pairing;
        let seed = Seed::from_bits(random_bits()?);
        let map = Map::generate(seed, *walls);
        let players = entrants.as_ref().map(|entrant| &entrant.player);
        let id =
            self.arena.0.store.start_game(&map, seed, self.arena.0.budget, *rated, players).await?;
        let live = LiveGame { id, players: players.map(Clone::clone), rated: *rated };
        self.arena.lobby().live.insert(id, (live, handle));
        Ok((id, seed, Record::new(map)))
    }

    fn call_off(&self, why: Option<FromServer>) {
        let mut lobby = self.arena.lobby();
        lobby.unseat(&self.pairing);
        for who in Seat::BOTH.into_iter().filter_map(|seat| self.pairing.entrants[seat].who) {
            [FromServer::Idle].iter().chain(&why).for_each(|message| lobby.tell(who, message));
        }
    }
}

/// A result that cannot be stored did not happen: the game is then announced as aborted.
async fn store_result(
    arena: &Arena,
    game: GameId,
    outcome: Outcome,
    referee: &mut Referee,
) -> GameEnd {
    let mut record = referee.record.clone();
    record.finish(outcome);
    for attempt in 1..=STORE_ATTEMPTS {
        match arena.0.store.finish_game(game, &record, &referee.failures).await {
            Ok(ratings) => {
                return GameEnd {
                    ratings,
                    failures: referee.failures.clone(),
                    ..GameEnd::plain(game, outcome)
                };
            }
            Err(_) => sleep(Duration::from_millis(500) * attempt).await,
        }
    }
    record.finish(Outcome::ABORTED);
    let store = arena.0.store.clone();
    tokio::spawn(async move {
        // Or it would be taken for a live game until the next restart.
        while store.finish_game(game, &record, &PerSeat::default()).await.is_err() {
            sleep(TRY_AGAIN_AFTER).await;
        }
    });
    GameEnd::plain(game, Outcome::ABORTED)
}
