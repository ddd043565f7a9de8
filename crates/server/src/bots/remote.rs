//! The server's end of a remote bot's socket: it passes turns on, and matches moves to them.

use std::{collections::HashMap, time::Duration};

use kob_protocol::{BotId, BotKind, ErrorCode, FromRemoteBot, MEMORY_BYTES, ToRemoteBot, UserId};
use kob_rules::Memory;
use kob_store::{ConnectionId, Store};
use tokio::sync::{mpsc, oneshot};

use super::{Bots, saving::checked_title};
use crate::{
    access::{Actor, policy},
    common::{ServerResult, random_bits, require},
    runner::{RemoteCall, RemoteMove, RemoteRequest},
};

/// Dropping it takes the bot offline.
pub struct RemoteBotSocket {
    bot: BotId,
    owner: UserId,
    connection: ConnectionId,
    lease: Duration,
    store: Store,
    calls: mpsc::Receiver<RemoteCall>,
    /// By the ids of the turns that have been sent.
    awaited: HashMap<u64, oneshot::Sender<RemoteMove>>,
    last_id: u64,
}

impl Bots {
    /// Puts one of the actor's remote bots online, and also gives the socket's first message. A client that
    /// reconnects names the `known` bot, which may have been renamed or deleted. Otherwise it is the one
    /// with this title, which is made if there is none.
    pub async fn connect(
        &self,
        actor: &Actor,
        title: &str,
        known: Option<BotId>,
    ) -> ServerResult<(RemoteBotSocket, ToRemoteBot)> {
        let owner = policy::signed_in(actor)?.id;
        self.connection_limit.spend(owner)?;
        let id = match known {
            Some(id) => id,
            None => self.remote_bot_titled(owner, title).await?,
        };
        self.store.presence(id).await?.ok_or(ErrorCode::BotGone)?;
        let bot = self.own(actor, id).await?;
        require(bot.kind == BotKind::Remote, ErrorCode::BotGone)?;
        policy::run_bot(&bot)?;

        let remote = &self.runner.remote;
        let connection = ConnectionId((random_bits()? >> 1) as i64);
        let lease = remote.timings.remote_lease;
        // It listens before anyone can learn that it is there.
        let calls = remote.switchboard.listen(connection).await?;
        remote.close(id, ErrorCode::Replaced).await;
        self.store.connect_bot(id, connection, lease).await?;
        let socket = RemoteBotSocket {
            bot: id,
            owner,
            connection,
            lease,
            store: self.store.clone(),
            calls,
            awaited: HashMap::new(),
            last_id: 0,
        };
        let turn_ms = remote.timings.remote_turn.as_millis() as u64;
        Ok((socket, ToRemoteBot::Ready { bot: id, title: bot.title, turn_ms }))
    }

    async fn remote_bot_titled(&self, owner: UserId, title: &str) -> ServerResult<BotId> {
        let title = checked_title(title)?;
        if let Some(id) = self.store.remote_bot_titled(owner, &title).await? {
            return Ok(id);
        }
        self.quota.require_room(owner).await?;
        Ok(self.store.create_remote_bot(owner, &title).await?)
    }

    /// For a socket whose heartbeat has found the database down.
    pub fn note_outage(&self) {
        self.runner.remote.note_outage();
    }
}

impl RemoteBotSocket {
    /// The next message for the bot. It is cancel-safe. After an error, the socket must close.
    pub async fn next_message(&mut self) -> ServerResult<ToRemoteBot> {
        let RemoteCall { request, reply } =
            self.calls.recv().await.ok_or(ErrorCode::ShuttingDown)?;
        match request {
            RemoteRequest::Tell(message) => Ok(message),
            RemoteRequest::Close(cause) => Err(cause.into()),
            RemoteRequest::Move { position, memory } => {
                self.awaited.retain(|_, reply| !reply.is_closed());
                self.last_id += 1;
                self.awaited.insert(self.last_id, reply);
                Ok(ToRemoteBot::Turn { id: self.last_id, position, memory: memory.0 })
            }
        }
    }

    /// An error is told to the bot, whose socket stays open.
    pub fn receive(&mut self, message: FromRemoteBot) -> ServerResult<()> {
        let (id, answer) = match message {
            FromRemoteBot::Move { id, direction, memory } => {
                let fits = memory.as_ref().is_none_or(|text| text.len() <= MEMORY_BYTES);
                require(fits, ErrorCode::BadMemory)?;
                (id, Some((direction, Memory(memory))))
            }
            FromRemoteBot::Forfeit { id } => (id, None),
        };
        let reply = self.awaited.remove(&id).ok_or(ErrorCode::WrongTurn)?;
        Ok(reply.send(RemoteMove(answer)).map_err(|_| ErrorCode::WrongTurn)?)
    }

    /// Keeps the bot online. `actor` is whoever its token stands for by now. After an error, the socket
    /// must close.
    pub async fn heartbeat(&self, actor: &Actor) -> ServerResult<()> {
        require(policy::signed_in(actor)?.id == self.owner, ErrorCode::SignInRequired)?;
        let presence = self.store.presence(self.bot).await?.ok_or(ErrorCode::BotGone)?;
        require(presence.connection == self.connection, ErrorCode::Replaced)?;
        Ok(self.store.renew_connection(self.bot, self.connection, self.lease).await?)
    }
}

impl Drop for RemoteBotSocket {
    fn drop(&mut self) {
        let (store, bot, connection) = (self.store.clone(), self.bot, self.connection);
        // If this fails, the lease runs out.
        tokio::spawn(async move { store.renew_connection(bot, connection, Duration::ZERO).await });
    }
}
