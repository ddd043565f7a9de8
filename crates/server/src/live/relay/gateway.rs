//! The table's end of a line.

use std::collections::HashMap;

use futures::{
    StreamExt,
    stream::{self, BoxStream, SelectAll},
};

use super::{Dial, FromTable, ToTable};
use crate::{
    cluster::bus::{Bus, Inbox, Line},
    live::{
        Arena, Client, Outgoing,
        client::SocketId,
        command::{Deed, TableHandle},
    },
};

pub async fn answer_calls(arena: Arena, bus: Bus, mut calls: Inbox<Dial>) {
    while let Some((dial, caller)) = calls.next().await {
        let table = arena.room().table(dial.table).cloned();
        let line = Line::open(&bus, dial.gateway, dial.stand_in).await.ok();
        let gateway = table.zip(line).map(|(table, line)| {
            let (proxies, frames) = Default::default();
            Gateway { arena: arena.clone(), table, line, proxies, frames, told_of_start: false }
        });
        bus.answer(&caller, &gateway.is_some()).await;
        gateway.map(|gateway| tokio::spawn(gateway.run()));
    }
}

struct Gateway {
    arena: Arena,
    table: TableHandle,
    line: Line<ToTable>,
    proxies: HashMap<SocketId, Client>,
    /// All that the table sends to the proxies.
    frames: SelectAll<BoxStream<'static, FromTable>>,
    told_of_start: bool,
}

impl Gateway {
    async fn run(mut self) {
        loop {
            tokio::select! {
                Some(frame) = self.frames.next() => self.pass_down(frame).await,
                () = self.table.closed() => break,
                message = self.line.next() => match message {
                    Some(message) => self.pass_up(message),
                    None => return self.lose_everyone(),
                },
            }
        }
        // With the proxies dropped, their frames come to an end.
        let told = std::mem::take(&mut self.proxies).into_keys().collect();
        while let Some(frame) = self.frames.next().await {
            self.pass_down(frame).await;
        }
        self.pass_down(FromTable::Closed(told)).await;
    }

    fn lose_everyone(&self) {
        for proxy in self.proxies.values() {
            if self.table.venue.seats(proxy.who()) {
                self.table.note_cut();
            }
            self.table.send(proxy, Deed::Leave);
        }
    }

    fn pass_up(&mut self, ToTable { socket, who, deed }: ToTable) {
        let room = self.arena.room();
        let Some(table) = room.table(self.table.venue.table) else { return };
        if matches!(deed, Deed::Join) && !self.proxies.contains_key(&socket) {
            let (proxy, mut outbox) = Client::new(who);
            let frames = stream::poll_fn(move |context| outbox.poll_recv(context));
            let addressed = frames.map(move |frame| match frame {
                Outgoing::Text(text) => FromTable::Text(socket, text.to_string()),
                Outgoing::Ping => FromTable::Ping(socket),
            });
            self.frames.push(addressed.boxed());
            self.proxies.insert(socket, proxy);
        }
        if let Some(proxy) = self.proxies.get(&socket) {
            proxy.hear();
            table.send(proxy, deed);
        }
        if matches!(deed, Deed::Leave) {
            self.proxies.remove(&socket);
        }
    }

    async fn pass_down(&mut self, message: FromTable) {
        if let (Some(&game), false) = (self.table.game.get(), self.told_of_start) {
            self.told_of_start = true;
            self.line.send(FromTable::Started(game)).await;
        }
        self.line.send(message).await;
    }
}
