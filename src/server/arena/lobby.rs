//! Who is connected and what each of them is doing. A person does one thing at a time, whatever
//! their tabs ask for.

use std::collections::{BTreeMap, HashMap};

use super::{
    Arena, Client,
    challenges::Challenge,
    queue::Waiting,
    rematches::Rematch,
    table::{Command, Pairing, TableHandle},
};
use crate::{
    protocol::{Activity, ChallengeId, ErrorCode, FromServer, GameEnd, GameId, LiveGame, UserId},
    rules::{Outcome, Seat},
    server::{Reply, require, tokens::Who},
};

const SOCKETS_A_PERSON: usize = 32;

#[derive(Default)]
pub struct Lobby {
    clients: HashMap<Who, Vec<Client>>,
    /// From the moment that a game is agreed, which may be before it starts.
    seated: HashMap<Who, TableHandle>,
    pub live: BTreeMap<GameId, (LiveGame, TableHandle)>,
    pub queue: Vec<Waiting>,
    pub challenges: HashMap<ChallengeId, Challenge>,
    pub rematches: BTreeMap<GameId, Rematch>,
    /// The players of games that died with the last run, until they have been told.
    untold: HashMap<Who, GameId>,
    pub is_stopping: bool,
}

impl Lobby {
    pub fn new(aborted: Vec<(UserId, GameId)>) -> Self {
        let untold = aborted.into_iter().map(|(user, game)| (Who::User(user), game));
        Self { untold: untold.collect(), ..Self::default() }
    }

    /// Brings a new socket up to date with whatever its person is in the middle of.
    pub fn connect(&mut self, arena: &Arena, client: &Client) -> Reply<()> {
        let who = client.who();
        let clients = self.clients.entry(who).or_default();
        require(clients.len() < SOCKETS_A_PERSON, ErrorCode::TooFast)?;
        clients.push(client.clone());

        if let Some(game) = self.untold.remove(&who) {
            client.send(&FromServer::End(Box::new(GameEnd::plain(game, Outcome::ABORTED))));
        }
        if let Some(table) = self.seated.get(&who) {
            table.send(Command::Join(client.clone()));
        }
        self.remind_of_queue(client);
        self.remind_of_challenge(arena, client);
        Ok(())
    }

    pub fn disconnect(&mut self, client: &Client) {
        let who = client.who();
        if let Some(table) = self.seated.get(&who) {
            table.send(Command::Leave(client.clone()));
        }
        let others = self.clients.entry(who).or_default();
        others.retain(|other| other != client);
        if others.is_empty() {
            self.clients.remove(&who);
            self.stop_waiting(who);
        }
    }

    /// A challenge would outlive the sockets, so it goes too.
    pub fn close_sockets(&mut self, who: Who) {
        self.clear_plans(who);
        self.clients.get(&who).into_iter().flatten().for_each(Client::close);
    }

    pub fn is_connected(&self, who: Who) -> bool {
        self.clients.contains_key(&who)
    }

    /// Sends to every tab of a person.
    pub fn tell(&self, who: Who, message: &FromServer) {
        Client::send_to_all(self.clients.get(&who).into_iter().flatten(), message);
    }

    /// Whether a person may start on a new game.
    pub fn require_free(&self, who: Who) -> Reply<()> {
        self.require_open()?;
        require(!self.seated.contains_key(&who), ErrorCode::AlreadyPlaying)
    }

    /// Takes a person out of the queue, and out of the line for a challenge that they accepted.
    fn stop_waiting(&mut self, who: Who) {
        self.queue.retain(|waiting| waiting.who != who);
        self.withdraw_acceptance(who);
    }

    /// Drops all that a person was waiting for, because they have asked for something else.
    pub fn clear_plans(&mut self, who: Who) {
        self.stop_waiting(who);
        self.withdraw_challenge(who);
    }

    /// Gives up waiting for a game. One that has started is not affected.
    pub fn cancel(&mut self, who: Who) {
        match self.seated.get(&who) {
            Some(table) => table.send(Command::Cancel),
            None => {
                self.clear_plans(who);
                self.tell(who, &FromServer::Idle);
            }
        }
    }

    pub fn seat(&mut self, arena: &Arena, pairing: Pairing) {
        let people = Seat::BOTH.map(|seat| pairing.entrants[seat].who);
        let table = TableHandle::open(arena.clone(), pairing);
        for who in people.into_iter().flatten() {
            self.clear_plans(who);
            for client in self.clients.get(&who).into_iter().flatten() {
                table.send(Command::Join(client.clone()));
            }
            self.seated.insert(who, table.clone());
        }
    }

    pub fn unseat(&mut self, pairing: &Pairing) {
        for who in Seat::BOTH.into_iter().filter_map(|seat| pairing.entrants[seat].who) {
            self.seated.remove(&who);
        }
    }

    /// A table comes once for each person at it.
    pub fn tables(&self) -> impl Iterator<Item = &TableHandle> {
        self.seated.values()
    }

    pub fn activity(&self) -> Activity {
        let tables = self.seated.iter().filter(|(who, table)| table.first_person() == Some(**who));
        Activity {
            sockets: self.clients.values().map(Vec::len).sum::<usize>() as u64,
            live_games: self.live.len() as u64,
            queued_players: self.queue.len() as u64,
            waiting_games: tables.count().saturating_sub(self.live.len()) as u64,
            ..Activity::default()
        }
    }

    pub fn table_of(&self, game: GameId) -> Reply<&TableHandle> {
        Ok(&self.live.get(&game).ok_or(ErrorCode::GameNotLive)?.1)
    }
}
