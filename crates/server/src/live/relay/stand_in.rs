//! The sockets' end of a line. It lasts until they have all left, or have heard how the game ended.

use std::{collections::HashMap, time::Duration};

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId};
use tokio::time::sleep;

use super::{Dial, FromTable, ToTable};
use crate::{
    cluster::bus::{Bus, Line, Subject},
    common::{ServerResult, random_bits},
    live::{
        Arena, Client, Outgoing,
        client::SocketId,
        command::{Command, Commands, Deed, TableHandle},
        seating::Venue,
    },
};

const REDIAL_AFTER: Duration = Duration::from_millis(250);

pub fn stand_in(arena: Arena, bus: Bus, venue: Venue) -> TableHandle {
    let (handle, inbox) = TableHandle::new(venue);
    tokio::spawn(StandIn { arena, bus, venue, inbox, members: HashMap::new() }.run());
    handle
}

struct StandIn {
    arena: Arena,
    bus: Bus,
    venue: Venue,
    /// Commands wait here while there is no line.
    inbox: Commands,
    members: HashMap<SocketId, Client>,
}

enum Parting {
    Broken,
    Deserted,
    Closed { told: Vec<SocketId> },
}

impl StandIn {
    async fn run(mut self) {
        let told = loop {
            if let Ok(Some(line)) = self.dial().await {
                match self.converse(line).await {
                    Parting::Broken => {}
                    Parting::Deserted => return,
                    Parting::Closed { told } => break told,
                }
            }
            if self.is_listed().await == Ok(false) {
                break Vec::new();
            }
            sleep(REDIAL_AFTER).await;
        };
        self.arena.room().close_table(self.venue.table);
        while let Ok(command) = self.inbox.try_recv() {
            self.note(command);
        }
        told.iter().for_each(|socket| _ = self.members.remove(socket));
        for client in self.members.values() {
            self.tell_the_end(client).await;
        }
    }

    /// `None` if the node is gone, or has no such table.
    async fn dial(&self) -> ServerResult<Option<Line<FromTable>>> {
        let (stand_in, gateway) = (random_bits()?, random_bits()?);
        let line = Line::open(&self.bus, stand_in, gateway).await?;
        let dial = Dial { table: self.venue.table, stand_in, gateway };
        Ok(self.bus.ask(Subject::Node(self.venue.node), &dial).await?.then_some(line))
    }

    async fn converse(&mut self, mut line: Line<FromTable>) -> Parting {
        for (&socket, client) in &self.members {
            line.send(ToTable { socket, who: client.who(), deed: Deed::Join }).await;
        }
        while !self.leaves_if_deserted() {
            tokio::select! {
                Some(command) = self.inbox.recv() => {
                    if let Some(message) = self.note(command) {
                        line.send(message).await;
                    }
                }
                message = line.next() => match message {
                    Some(FromTable::Started(game)) => self.learn(game),
                    Some(FromTable::Text(socket, text)) => self.pass_on(socket, Outgoing::Text(text.into())),
                    Some(FromTable::Ping(socket)) => self.pass_on(socket, Outgoing::Ping),
                    Some(FromTable::Closed(told)) => return Parting::Closed { told },
                    None => return Parting::Broken,
                },
            }
        }
        Parting::Deserted
    }

    fn note(&mut self, command: Command) -> Option<ToTable> {
        let Command::From(client, deed) = command else { return None };
        let (socket, who) = (client.id(), client.who());
        match deed {
            Deed::Join => _ = self.members.insert(socket, client),
            Deed::Leave => _ = self.members.remove(&socket),
            _ => {}
        }
        Some(ToTable { socket, who, deed })
    }

    fn pass_on(&self, socket: SocketId, frame: Outgoing) {
        self.members.get(&socket).inspect(|client| client.push(frame));
    }

    /// Under the room's lock, so that nobody joins a stand-in that has left.
    fn leaves_if_deserted(&self) -> bool {
        self.members.is_empty() && {
            let mut room = self.arena.room();
            self.inbox.is_empty().then(|| room.close_table(self.venue.table)).is_some()
        }
    }

    fn learn(&mut self, game: GameId) {
        self.venue = self.venue.started(game);
        self.arena.room().reach(&self.arena, self.venue);
    }

    async fn is_listed(&mut self) -> ServerResult<bool> {
        let listed = self.arena.0.lobby.read().await?.get::<Venue>(&self.venue.table).await?;
        listed.and_then(|venue| venue.game).inspect(|&game| self.learn(game));
        Ok(listed.is_some())
    }

    async fn tell_the_end(&self, client: &Client) {
        let Some(game) = self.venue.game else { return client.send(&FromServer::Idle) };
        match self.arena.recount(client, game, Ok(())).await {
            // Its node could not store it, and will mark it so.
            Err(error) if error.code() == ErrorCode::StillPlaying => {
                client.send(&FromServer::End(Box::new(GameEnd::aborted(game))));
            }
            // It asks again when it has reconnected.
            Err(_) => client.close(),
            Ok(()) => {}
        }
    }
}
