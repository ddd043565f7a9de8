//! This node's handles: to its own games, and to those on other nodes that a socket here is in.
//!
//! A command that is sent while the connections are locked always gets an answer, because a game's task
//! removes its handle before it reads its last commands.

use std::collections::HashMap;

use kob_protocol::GameId;

use super::{Client, Connections};
use crate::live::{
    Live,
    game::{GameHandle, SocketAction},
    lobby::{GameKey, SeatedGame},
};

#[derive(Default)]
pub struct Games {
    entries: HashMap<GameKey, ReachableGame>,
    keys: HashMap<GameId, GameKey>,
}

struct ReachableGame {
    handle: GameHandle,
    watchers: Vec<Client>,
}

impl Connections {
    /// Joins the game's players to it. If it takes the place of another handle, because the game has
    /// a new host, the watchers move over too.
    pub fn add_game(&mut self, handle: GameHandle) {
        let mut watchers = Vec::new();
        if let Some(former) = self.games.entries.remove(&handle.key) {
            former.handle.stop();
            watchers = former.watchers;
            if let Some(game) = former.handle.game() {
                handle.set_game(game);
            }
        }
        // A node that wakes may hear from the lobby that the game is over before it finds the new
        // host. Its players have then left their seats, and have still to hear the end.
        let is_under_way = handle.game().is_some();
        let is_in_it = |&who: &_| match self.shown(who).seated_in() {
            Some((key, _)) => key == handle.key,
            None => is_under_way,
        };
        let players = handle.setup().people().filter(is_in_it).flat_map(|who| self.clients(who));
        for client in players.chain(&watchers) {
            handle.send(client, SocketAction::Join);
        }
        self.games.entries.insert(handle.key, ReachableGame { handle, watchers });
    }

    /// Lets the game be found by its id.
    pub fn mark_started(&mut self, key: GameKey, game: GameId) {
        if let Some(entry) = self.games.entries.get(&key) {
            entry.handle.set_game(game);
            self.games.keys.insert(game, key);
        }
    }

    /// It does nothing if another handle has taken this one's place.
    pub fn remove_game(&mut self, handle: &GameHandle) {
        if self.is_current(handle) {
            self.games.entries.remove(&handle.key);
            if let Some(game) = handle.game() {
                self.games.keys.remove(&game);
            }
        }
    }

    pub fn stop_game(&mut self, key: GameKey) {
        if let Some(handle) = self.handle(key).cloned() {
            handle.stop();
            self.remove_game(&handle);
        }
    }

    /// Replaces a task or a relay with a new relay, which finds out where the game has gone.
    pub fn follow_to_new_host(&mut self, live: &Live, handle: &GameHandle) {
        if self.is_current(handle) {
            match live.coordinator().connect_to_game(live, handle.key, handle.setup().clone()) {
                Some(relay) => self.add_game(relay),
                None => self.stop_game(handle.key),
            }
        }
    }

    /// A handle to a game on any node. `None` if no task runs it, and there is no other node to ask.
    pub fn reach(&mut self, live: &Live, key: GameKey, game: &SeatedGame) -> Option<&GameHandle> {
        match self.handle(key).cloned() {
            None => {
                self.add_game(live.coordinator().connect_to_game(live, key, game.setup.clone())?)
            }
            Some(handle) if handle.leads_to_a_host_before(game.epoch) => {
                self.follow_to_new_host(live, &handle);
            }
            Some(_) => {}
        }
        if let Some(id) = game.id() {
            self.mark_started(key, id);
        }
        self.handle(key)
    }

    pub fn watch(&mut self, key: GameKey, client: &Client) {
        if let Some(entry) = self.games.entries.get_mut(&key) {
            entry.handle.send(client, SocketAction::Join);
            entry.watchers.push(client.clone());
        }
    }

    pub fn unwatch(&mut self, key: GameKey, client: &Client) {
        if let Some(entry) = self.games.entries.get_mut(&key) {
            entry.handle.send(client, SocketAction::Leave);
            entry.watchers.retain(|watcher| watcher != client);
        }
    }

    pub fn handle(&self, key: GameKey) -> Option<&GameHandle> {
        Some(&self.games.entries.get(&key)?.handle)
    }

    pub fn handle_of_game(&self, game: GameId) -> Option<&GameHandle> {
        self.handle(*self.games.keys.get(&game)?)
    }

    pub fn is_current(&self, handle: &GameHandle) -> bool {
        self.handle(handle.key) == Some(handle)
    }

    /// The games whose tasks are on this node.
    pub fn hosted(&self) -> Vec<GameHandle> {
        let handles = self.games.entries.values().map(|entry| &entry.handle);
        handles.filter(|handle| handle.hosting.is_some()).cloned().collect()
    }
}
