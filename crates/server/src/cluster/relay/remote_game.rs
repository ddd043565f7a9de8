//! The end of a relay on the sockets' node.

use std::collections::HashMap;

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId};
use kob_store::NodeId;
use tokio::time::sleep;

use super::{FromGame, RelayRequest, ToGame, channel::RelayChannel};
use crate::{
    cluster::bus::{Bus, Subject},
    common::{ServerResult, random_bits},
    live::{
        Client, Live, Outgoing,
        game::{CommandReceiver, GameCommand, GameHandle, SocketAction},
        lobby::{GameKey, GameSetup},
        lobby_store::Selection,
        sockets::SocketId,
    },
};

/// Takes the place of the task of a game on another node. It lasts until its sockets have all left,
/// or have heard how the game ended. It follows the game from one host to the next.
pub struct RemoteGame {
    live: Live,
    bus: Bus,
    handle: GameHandle,
    /// As the lobby last said.
    host: Option<NodeId>,
    /// Commands wait here while there is no channel.
    commands: CommandReceiver,
    members: HashMap<SocketId, Client>,
}

/// Why a channel is no longer used.
enum ChannelEnd {
    Broken,
    /// Everyone has left, or this relay has been stopped.
    Unneeded,
    /// The game is over, and has told these sockets how it ended.
    GameClosed {
        told: Vec<SocketId>,
    },
}

impl RemoteGame {
    pub fn spawn(live: Live, bus: Bus, key: GameKey, setup: GameSetup) -> GameHandle {
        let (handle, commands) = GameHandle::new(key, setup, None);
        let members = HashMap::new();
        tokio::spawn(
            Self { live, bus, handle: handle.clone(), host: None, commands, members }.run(),
        );
        handle
    }

    async fn run(mut self) {
        let told = loop {
            if !self.live.connections().is_current(&self.handle) {
                return;
            }
            // While the database is down, the game is most likely where it was.
            if self.read_lobby().await == Ok(false) {
                break Vec::new();
            }
            if let Some(host) = self.host
                && let Ok(Some(channel)) = self.connect(host).await
            {
                match self.relay(channel).await {
                    ChannelEnd::Broken => {}
                    ChannelEnd::Unneeded => return,
                    ChannelEnd::GameClosed { told } => break told,
                }
            }
            sleep(self.live.timings().relay_reconnect).await;
        };
        self.live.connections().remove_game(&self.handle);
        while let Ok(command) = self.commands.try_recv() {
            self.track_members(&command);
        }
        for (socket, client) in &self.members {
            if !told.contains(socket) {
                self.send_end(client).await;
            }
        }
    }

    /// `None` if the game's node is gone, or has no such game.
    async fn connect(&self, host: NodeId) -> ServerResult<Option<RelayChannel<FromGame>>> {
        let sockets_address = random_bits()?;
        let gateway_address = random_bits()?;
        let timings = self.live.timings();
        let channel =
            RelayChannel::open(&self.bus, sockets_address, gateway_address, timings).await?;
        let request = RelayRequest { game: self.handle.key, sockets_address, gateway_address };
        let is_accepted = self.bus.request(Subject::Node(host), &request).await?;
        Ok(is_accepted.then_some(channel))
    }

    async fn relay(&mut self, mut channel: RelayChannel<FromGame>) -> ChannelEnd {
        for client in self.members.values() {
            channel.send(to_game(client, SocketAction::Join)).await;
        }
        while !self.remove_handle_if_unused() {
            tokio::select! {
                Some(command) = self.commands.recv() => {
                    self.track_members(&command);
                    let GameCommand::From(client, action) = command else { break };
                    channel.send(to_game(&client, action)).await;
                }
                message = channel.next() => match message {
                    Some(FromGame::Started(game)) => self.mark_started(game),
                    Some(FromGame::Text(socket, text)) => {
                        self.push(socket, Outgoing::Text(text.into()));
                    }
                    Some(FromGame::Ping(socket)) => self.push(socket, Outgoing::Ping),
                    Some(FromGame::Closed(told)) => return ChannelEnd::GameClosed { told },
                    Some(FromGame::Stopped) | None => return ChannelEnd::Broken,
                },
            }
        }
        // Otherwise the host would take the silence for a broken relay.
        for client in self.members.values() {
            channel.send(to_game(client, SocketAction::Leave)).await;
        }
        ChannelEnd::Unneeded
    }

    fn track_members(&mut self, command: &GameCommand) {
        match command {
            GameCommand::From(client, SocketAction::Join) => {
                self.members.insert(client.id(), client.clone());
            }
            GameCommand::From(client, SocketAction::Leave) => {
                self.members.remove(&client.id());
            }
            _ => {}
        }
    }

    fn push(&self, socket: SocketId, frame: Outgoing) {
        if let Some(client) = self.members.get(&socket) {
            client.push(frame);
        }
    }

    /// Returns whether it did.
    fn remove_handle_if_unused(&self) -> bool {
        if !self.members.is_empty() {
            return false;
        }
        // The lock keeps a socket from joining between the check and the removal.
        let mut connections = self.live.connections();
        if !self.commands.is_empty() {
            return false;
        }
        connections.remove_game(&self.handle);
        true
    }

    fn mark_started(&self, game: GameId) {
        self.live.connections().mark_started(self.handle.key, game);
    }

    /// Picks up the game's host and its id. Returns whether it is still in the lobby.
    async fn read_lobby(&mut self) -> ServerResult<bool> {
        let lobby = self.live.lobby().read(Selection::game(self.handle.key)).await?;
        let Some(game) = lobby.games.get(&self.handle.key) else { return Ok(false) };
        self.host = game.host;
        self.handle.set_epoch(game.epoch);
        if let Some(id) = game.id() {
            self.mark_started(id);
        }
        Ok(true)
    }

    /// For a socket that did not hear of the end from the game itself.
    async fn send_end(&self, client: &Client) {
        let Some(game) = self.handle.game() else { return };
        match self.live.send_finished_game(client, game, Ok(())).await {
            Ok(()) => {}
            // The game's node could not store the result, and will store it as aborted.
            Err(error) if error.code() == ErrorCode::StillPlaying => {
                client.send(&FromServer::End(Box::new(GameEnd::aborted(game))));
            }
            // The client asks again when it has reconnected.
            Err(_) => client.close(),
        }
    }
}

fn to_game(client: &Client, action: SocketAction) -> ToGame {
    ToGame { socket: client.id(), who: client.who(), sight: client.sight(), action }
}
