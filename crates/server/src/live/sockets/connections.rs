//! This node's sockets, and its handles to the games that they can reach. It is plain state under
//! one lock.

use std::collections::{HashMap, hash_map::Entry};

use kob_protocol::{Activity, ErrorCode, FromServer, GameEnd, GameId};
use kob_store::NodeId;
use tokio::task::JoinSet;

use super::Client;
use crate::{
    access::Who,
    common::{ServerResult, require},
    live::{
        Live,
        game::{GameHandle, SocketAction},
        lobby::{GameLocation, GameTaskId, PlayerState},
    },
};

const MAX_SOCKETS_PER_PERSON: usize = 32;

#[derive(Default)]
pub struct Connections {
    people: HashMap<Who, Person>,
    /// Of the games on this node, and of those on other nodes that a socket here has joined.
    handles: HashMap<GameTaskId, GameHandle>,
    tasks_by_game: HashMap<GameId, GameTaskId>,
    pub is_stopping: bool,
}

#[derive(Default)]
struct Person {
    clients: Vec<Client>,
    /// As their sockets last heard it.
    shown_state: Option<PlayerState>,
    /// Receives other nodes' notices about them, until it is dropped.
    notice_listener: JoinSet<()>,
}

/// The sockets.
impl Connections {
    /// Adds a socket, and brings it up to date with whatever its person is in the middle of.
    pub fn connect(
        &mut self,
        live: &Live,
        client: &Client,
        state: Option<PlayerState>,
    ) -> ServerResult<()> {
        let who = client.who();
        let person = self.people.entry(who).or_default();
        require(person.clients.len() < MAX_SOCKETS_PER_PERSON, ErrorCode::TooFast)?;
        if person.clients.is_empty() {
            live.coordinator().listen_for_notices(live, who, &mut person.notice_listener);
        }
        person.clients.push(client.clone());
        if person.shown_state != state {
            self.show_state(live, who, state);
        } else if let Some(state) = state {
            self.bring_up_to_date(live, std::slice::from_ref(client), &state);
        }
        Ok(())
    }

    /// Removes a socket. If it was its person's last on this node, it gives their state.
    pub fn disconnect(&mut self, client: &Client) -> Option<PlayerState> {
        let who = client.who();
        if let Some(handle) = self.handle_of_player(who) {
            handle.send(client, SocketAction::Leave);
        }
        let person = self.people.get_mut(&who)?;
        person.clients.retain(|other| other != client);
        if !person.clients.is_empty() {
            return None;
        }
        self.people.remove(&who)?.shown_state
    }

    /// Tells a person's sockets of their state, if it has changed. It is safe to repeat a state, and
    /// to skip one, so a node need not hear of every change.
    pub fn show_state(&mut self, live: &Live, who: Who, state: Option<PlayerState>) {
        let Some(person) = self.people.get_mut(&who) else { return };
        if person.shown_state == state {
            return;
        }
        let before = std::mem::replace(&mut person.shown_state, state.clone());
        let clients = person.clients.clone();
        let Some(state) = state else {
            if before.as_ref().is_some_and(PlayerState::is_waiting) {
                self.tell(who, &FromServer::Idle);
            }
            return;
        };
        match &state {
            PlayerState::GameAborted(game) => {
                // Sockets that are still in the game hear of its end from the relay.
                if !matches!(before, Some(PlayerState::Seated(_))) {
                    self.tell(who, &FromServer::End(Box::new(GameEnd::aborted(*game))));
                }
                tokio::spawn(live.clone().forget_aborted_game(who));
            }
            PlayerState::Challenging { view, is_accepted: true, .. } => {
                tokio::spawn(live.clone().start_accepted_challenge(who, view.challenge.clone()));
            }
            PlayerState::Queued { since, .. } => {
                tokio::spawn(live.clone().report_range(who, *since, state.clone()));
            }
            _ => {}
        }
        self.bring_up_to_date(live, &clients, &state);
    }

    /// Joins the sockets to their person's game, or tells them what the person is waiting for.
    fn bring_up_to_date(&mut self, live: &Live, clients: &[Client], state: &PlayerState) {
        if let PlayerState::Seated(location) = state
            && let Some(handle) = self.reach(live, *location)
        {
            for client in clients {
                handle.send(client, SocketAction::Join);
            }
        }
        if let Some(message) = state.waiting_message(live.timings()) {
            Client::send_to_all(clients, &message);
        }
    }

    pub fn people(&self) -> Vec<Who> {
        self.people.keys().copied().collect()
    }

    pub fn is_connected(&self, who: Who) -> bool {
        self.people.contains_key(&who)
    }

    pub fn shown_state(&self, who: Who) -> Option<&PlayerState> {
        self.people.get(&who)?.shown_state.as_ref()
    }

    pub fn tell(&self, who: Who, message: &FromServer) {
        Client::send_to_all(self.clients(who), message);
    }

    pub fn close_sockets(&self, who: Who) {
        for client in self.clients(who) {
            client.close();
        }
    }

    fn clients(&self, who: Who) -> &[Client] {
        self.people.get(&who).map_or(&[], |person| &person.clients)
    }
}

/// The games. A command that is sent while this is locked always gets an answer, because a game's
/// task removes its handle before it reads its last commands.
impl Connections {
    pub fn add_game(&mut self, handle: GameHandle) {
        self.handles.insert(handle.location.task, handle);
    }

    /// Lets the game be found by its id.
    pub fn mark_started(&mut self, task: GameTaskId, game: GameId) {
        if let Some(handle) = self.handles.get(&task) {
            handle.set_game(game);
            self.tasks_by_game.insert(game, task);
        }
    }

    pub fn remove_game(&mut self, task: GameTaskId) {
        if let Some(game) = self.handles.remove(&task).and_then(|handle| handle.game()) {
            self.tasks_by_game.remove(&game);
        }
    }

    /// A handle to a game on any node. `None` if it was on this node and has ended.
    pub fn reach(&mut self, live: &Live, location: GameLocation) -> Option<&GameHandle> {
        if location.node != live.node()
            && let Entry::Vacant(vacancy) = self.handles.entry(location.task)
        {
            vacancy.insert(live.coordinator().connect_to_game(live, location)?);
        }
        if let Some(game) = location.game {
            self.mark_started(location.task, game);
        }
        self.handle(location.task)
    }

    pub fn handle(&self, task: GameTaskId) -> Option<&GameHandle> {
        self.handles.get(&task)
    }

    pub fn handle_of_game(&self, game: GameId) -> Option<&GameHandle> {
        self.handle(*self.tasks_by_game.get(&game)?)
    }

    pub fn handle_of_player(&self, who: Who) -> Option<&GameHandle> {
        let PlayerState::Seated(location) = self.shown_state(who)? else { return None };
        self.handle(location.task)
    }

    pub fn hosted_on(&self, node: NodeId) -> impl Iterator<Item = &GameHandle> {
        self.handles.values().filter(move |handle| handle.location.node == node)
    }

    pub fn activity(&self, node: NodeId) -> Activity {
        let games = self.hosted_on(node).count() as u64;
        let live_games = self.hosted_on(node).filter(|handle| handle.has_started()).count() as u64;
        let is_queued =
            |person: &&Person| matches!(person.shown_state, Some(PlayerState::Queued { .. }));
        Activity {
            sockets: self.people.values().map(|person| person.clients.len() as u64).sum(),
            live_games,
            queued_players: self.people.values().filter(is_queued).count() as u64,
            waiting_games: games - live_games,
            ..Activity::default()
        }
    }
}
