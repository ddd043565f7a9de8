//! The end of a relay on the game's node.

use std::collections::HashMap;

use futures::{
    StreamExt,
    stream::{self, BoxStream, SelectAll},
};

use super::{FromGame, RelayRequest, ToGame, channel::RelayChannel};
use crate::{
    access::Who,
    cluster::bus::{Bus, Subscription},
    live::{
        Client, Live, Outgoing, Sight,
        game::{GameHandle, SocketAction},
        sockets::SocketId,
    },
};

/// Replies to each request with whether a gateway has been opened for it.
pub async fn accept_relays(live: Live, bus: Bus, mut requests: Subscription<RelayRequest>) {
    while let Some((request, sender)) = requests.next().await {
        let gateway = Gateway::open(&live, &bus, request).await;
        bus.reply(&sender, &gateway.is_some()).await;
        if let Some(gateway) = gateway {
            tokio::spawn(gateway.run());
        }
    }
}

/// Joins the sockets of one other node to one game.
struct Gateway {
    live: Live,
    handle: GameHandle,
    channel: RelayChannel<ToGame>,
    /// A local client for each remote socket.
    proxies: HashMap<SocketId, Client>,
    /// All that the game sends to the proxies.
    outgoing: SelectAll<BoxStream<'static, FromGame>>,
    has_sent_start: bool,
}

impl Gateway {
    /// `None` if the game is not here, or NATS has failed.
    async fn open(live: &Live, bus: &Bus, request: RelayRequest) -> Option<Self> {
        let RelayRequest { game, sockets_address, gateway_address } = request;
        let handle =
            live.connections().handle(game).filter(|handle| handle.hosting.is_some())?.clone();
        let channel = RelayChannel::open(bus, gateway_address, sockets_address, live.timings());
        Some(Self {
            live: live.clone(),
            handle,
            channel: channel.await.ok()?,
            proxies: HashMap::new(),
            outgoing: SelectAll::new(),
            has_sent_start: false,
        })
    }

    async fn run(mut self) {
        loop {
            tokio::select! {
                Some(message) = self.outgoing.next() => self.send_to_sockets(message).await,
                () = self.handle.closed() => break,
                message = self.channel.next() => match message {
                    Some(message) => self.send_to_game(message),
                    None => return self.disconnect_proxies(),
                },
            }
        }
        // Dropping the proxies closes their outboxes, so the loop below comes to an end.
        let told = std::mem::take(&mut self.proxies).into_keys().collect();
        while let Some(message) = self.outgoing.next().await {
            self.send_to_sockets(message).await;
        }
        let last = if self.handle.has_ended() { FromGame::Closed(told) } else { FromGame::Stopped };
        self.send_to_sockets(last).await;
    }

    /// For when the channel has broken.
    fn disconnect_proxies(&self) {
        for proxy in self.proxies.values() {
            if self.handle.has_player(proxy.who()) {
                self.handle.mark_relay_broken();
            }
            self.handle.send(proxy, SocketAction::Leave);
        }
    }

    fn send_to_game(&mut self, ToGame { socket, who, sight, action }: ToGame) {
        // While the connections are locked, a game that still has its handle will read the command.
        let connections = self.live.connections();
        if !connections.is_current(&self.handle) {
            return;
        }
        if matches!(action, SocketAction::Join) && !self.proxies.contains_key(&socket) {
            let (proxy, outgoing) = new_proxy(socket, who, sight);
            self.proxies.insert(socket, proxy);
            self.outgoing.push(outgoing);
        }
        if let Some(proxy) = self.proxies.get(&socket) {
            proxy.mark_heard_with(sight);
            self.handle.send(proxy, action);
        }
        if matches!(action, SocketAction::Leave) {
            self.proxies.remove(&socket);
        }
    }

    async fn send_to_sockets(&mut self, message: FromGame) {
        if !self.has_sent_start
            && let Some(game) = self.handle.game()
        {
            self.has_sent_start = true;
            self.channel.send(FromGame::Started(game)).await;
        }
        self.channel.send(message).await;
    }
}

/// A client for a remote socket, and the stream of what is sent to it.
fn new_proxy(socket: SocketId, who: Who, sight: Sight) -> (Client, BoxStream<'static, FromGame>) {
    let (proxy, mut outbox) = Client::new(who, None, sight);
    let frames = stream::poll_fn(move |context| outbox.poll_recv(context));
    let messages = frames.map(move |frame| match frame {
        Outgoing::Text(text) => FromGame::Text(socket, text.to_string()),
        // Only a socket's own node tells it to go.
        Outgoing::Ping | Outgoing::GoingAway => FromGame::Ping(socket),
    });
    (proxy, messages.boxed())
}
