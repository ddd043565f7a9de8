//! This node's sockets, and the tables that they can reach. It is plain state under one lock.

use std::collections::HashMap;

use kob_protocol::{Activity, ErrorCode, FromServer, GameEnd, GameId};
use tokio::task::JoinSet;

use super::{
    Arena, Client,
    command::{Deed, TableHandle},
    notices,
    plan::Plan,
    queue, relay,
    seating::{Pairing, TableId, Venue},
    table::Table,
};
use crate::{
    access::Who,
    common::{ServerResult, require},
};

const SOCKETS_A_PERSON: usize = 32;

#[derive(Default)]
pub struct Room {
    people: HashMap<Who, Person>,
    /// This node's tables, and its stand-ins for those of others.
    tables: HashMap<TableId, TableHandle>,
    games: HashMap<GameId, TableId>,
    pub is_stopping: bool,
}

#[derive(Default)]
struct Person {
    clients: Vec<Client>,
    /// As their sockets last heard it.
    plan: Option<Plan>,
    /// In a cluster, what listens for other nodes' notices.
    ear: JoinSet<()>,
}

impl Room {
    /// Brings a new socket up to date with whatever its person is in the middle of.
    pub fn connect(
        &mut self,
        arena: &Arena,
        client: &Client,
        plan: Option<Plan>,
    ) -> ServerResult<()> {
        let who = client.who();
        let person = self.people.entry(who).or_default();
        require(person.clients.len() < SOCKETS_A_PERSON, ErrorCode::TooFast)?;
        if let (Some(bus), true) = (&arena.0.bus, person.clients.is_empty()) {
            person.ear.spawn(notices::listen(arena.clone(), bus.clone(), who));
        }
        person.clients.push(client.clone());
        if person.plan != plan {
            self.show(arena, who, plan);
        } else if let Some(plan) = plan {
            self.present(arena, &plan, std::slice::from_ref(client));
        }
        Ok(())
    }

    /// Gives the person's plan, if this was their last socket here.
    pub fn disconnect(&mut self, client: &Client) -> Option<Plan> {
        self.table_seating(client.who()).inspect(|table| table.send(client, Deed::Leave));
        let others = &mut self.people.get_mut(&client.who())?.clients;
        others.retain(|other| other != client);
        others.is_empty().then(|| self.people.remove(&client.who()))??.plan
    }

    /// Tells a person's sockets what has changed. It is safe to repeat, and to skip a step, so nodes
    /// need not hear of every change.
    pub fn show(&mut self, arena: &Arena, who: Who, plan: Option<Plan>) {
        let Some(person) = self.people.get_mut(&who).filter(|person| person.plan != plan) else {
            return;
        };
        let before = std::mem::replace(&mut person.plan, plan.clone());
        let clients = person.clients.clone();
        match &plan {
            None if before.as_ref().is_some_and(Plan::is_waiting) => {
                self.tell(who, &FromServer::Idle)
            }
            Some(Plan::Lost(game)) => {
                // The stand-in of their table tells those who are still at it.
                if !matches!(before, Some(Plan::Seated(_))) {
                    self.tell(who, &FromServer::End(Box::new(GameEnd::aborted(*game))));
                }
                tokio::spawn(arena.clone().forget_loss(who));
            }
            Some(Plan::Challenging { view, is_taken: true, .. }) => {
                tokio::spawn(arena.clone().start_taken_challenge(who, view.challenge.clone()));
            }
            Some(queued @ Plan::Queued { since, .. }) => {
                tokio::spawn(queue::report_range(arena.clone(), who, *since, queued.clone()));
            }
            _ => {}
        }
        plan.inspect(|plan| self.present(arena, plan, &clients));
    }

    fn present(&mut self, arena: &Arena, plan: &Plan, clients: &[Client]) {
        if let Plan::Seated(venue) = plan
            && let Some(table) = self.reach(arena, *venue)
        {
            clients.iter().for_each(|client| table.send(client, Deed::Join));
        }
        plan.news().inspect(|news| Client::send_to_all(clients, news));
    }

    pub fn people(&self) -> impl Iterator<Item = Who> {
        self.people.keys().copied()
    }

    pub fn is_connected(&self, who: Who) -> bool {
        self.people.contains_key(&who)
    }

    pub fn plan_shown(&self, who: Who) -> Option<&Plan> {
        self.people.get(&who)?.plan.as_ref()
    }

    pub fn tell(&self, who: Who, message: &FromServer) {
        Client::send_to_all(self.clients(who), message);
    }

    pub fn close_sockets(&self, who: Who) {
        self.clients(who).for_each(Client::close);
    }

    fn clients(&self, who: Who) -> impl Iterator<Item = &Client> {
        self.people.get(&who).into_iter().flat_map(|person| &person.clients)
    }

    pub fn open_table(&mut self, arena: &Arena, venue: Venue, pairing: Pairing) {
        self.tables.insert(venue.table, Table::open(arena.clone(), venue, pairing));
    }

    /// `None` for a table of this node's that has closed. What is sent while the room is locked gets
    /// an answer, since a table leaves the room before it reads its last commands.
    pub fn reach(&mut self, arena: &Arena, venue: Venue) -> Option<&TableHandle> {
        if let (Some(bus), true) = (&arena.0.bus, venue.node != arena.0.node) {
            let stand_in = || relay::stand_in(arena.clone(), bus.clone(), venue);
            self.tables.entry(venue.table).or_insert_with(stand_in);
        }
        let table = self.tables.get(&venue.table)?;
        if let Some(game) = venue.game {
            _ = table.game.set(game);
            self.games.insert(game, venue.table);
        }
        Some(table)
    }

    pub fn close_table(&mut self, id: TableId) {
        if let Some(game) = self.tables.remove(&id).and_then(|table| table.game.get().copied()) {
            self.games.remove(&game);
        }
    }

    pub fn table(&self, id: TableId) -> Option<&TableHandle> {
        self.tables.get(&id)
    }

    pub fn table_of(&self, game: GameId) -> Option<&TableHandle> {
        self.table(*self.games.get(&game)?)
    }

    pub fn table_seating(&self, who: Who) -> Option<&TableHandle> {
        let Plan::Seated(venue) = self.plan_shown(who)? else { return None };
        self.table(venue.table)
    }

    pub fn own_tables(&self, arena: &Arena) -> impl Iterator<Item = &TableHandle> {
        self.tables.values().filter(|table| table.venue.node == arena.0.node)
    }

    pub fn activity(&self, arena: &Arena) -> Activity {
        let started = |is_started| {
            self.own_tables(arena).filter(|table| table.game.get().is_some() == is_started).count()
        };
        let is_queued = |person: &&Person| matches!(person.plan, Some(Plan::Queued { .. }));
        Activity {
            sockets: self.people.values().map(|person| person.clients.len() as u64).sum(),
            live_games: started(true) as u64,
            queued_players: self.people.values().filter(is_queued).count() as u64,
            waiting_games: started(false) as u64,
            ..Activity::default()
        }
    }
}
