//! `/ws/bot`: a remote bot's socket.

use std::{num::NonZeroU32, sync::Arc};

use axum::{
    Extension,
    extract::{
        Query, WebSocketUpgrade,
        rejection::QueryRejection,
        ws::{Message, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    http::HeaderMap,
    response::Response,
};
use governor::{Quota, RateLimiter};
use king_of_bots::http::{RequestContext, credentials};
use kob_protocol::{ApiError, BotId, ErrorCode, REMOTE_MESSAGE_BYTES, ToRemoteBot};
use kob_server::{
    App,
    access::Credentials,
    bots::RemoteBotSocket,
    common::{internal, require},
};
use serde::Deserialize;
use tokio::time::{Instant, interval_at, timeout};

use super::{connections::ConnectionSlot, error::HttpResult, socket::is_same_origin};

/// For all but moves that were asked for, which come as fast as its games go.
const UNASKED_RATE: Quota =
    Quota::per_second(NonZeroU32::new(20).unwrap()).allow_burst(NonZeroU32::new(200).unwrap());
const READ_BUFFER_BYTES: usize = 4096;

#[derive(Deserialize)]
pub struct BotQuery {
    title: String,
    bot: Option<BotId>,
}

pub async fn upgrade(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    Extension(slot): Extension<Arc<ConnectionSlot>>,
    headers: HeaderMap,
    query: Result<Query<BotQuery>, QueryRejection>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> HttpResult<Response> {
    require(is_same_origin(&headers), ErrorCode::CrossSite)?;
    let query = query.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?;
    let upgrade = upgrade.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?;
    let credentials = credentials(&app, &headers, actor.address);
    let (bot, ready) = app.bots.connect(&actor, &query.title, query.bot).await?;
    let upgrade =
        upgrade.max_message_size(REMOTE_MESSAGE_BYTES).max_frame_size(REMOTE_MESSAGE_BYTES);
    Ok(upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async move |socket| {
        if slot.become_a_socket() {
            let mut connection = Connection { app, credentials, socket, bot };
            if let Err(error) = connection.serve(ready).await {
                _ = connection.send(&ToRemoteBot::Error(error)).await;
                _ = connection.send_frame(Message::Close(None)).await;
            }
        }
    }))
}

struct Connection {
    app: Arc<App>,
    credentials: Credentials,
    socket: WebSocket,
    bot: RemoteBotSocket,
}

impl Connection {
    /// An error from here closes the socket. A message that is merely wrong does not.
    async fn serve(&mut self, ready: ToRemoteBot) -> Result<(), ApiError> {
        self.send(&ready).await?;
        let timings = *self.app.live.timings();
        let mut heartbeats =
            interval_at(Instant::now() + timings.remote_heartbeat, timings.remote_heartbeat);
        let mut heard_at = Instant::now();
        let unasked = RateLimiter::direct(UNASKED_RATE);
        loop {
            tokio::select! {
                message = self.bot.next_message() => self.send(&message?).await?,
                frame = self.socket.recv() => {
                    let Some(frame) = frame else { return Ok(()) };
                    heard_at = Instant::now();
                    if !self.receive(frame.map_err(malformed)?).await? {
                        require(unasked.check().is_ok(), ErrorCode::TooFast)?;
                    }
                }
                _ = heartbeats.tick() => {
                    require(heard_at.elapsed() < timings.remote_lease, ErrorCode::RequestTimeout)?;
                    self.send_frame(Message::Ping(Default::default())).await?;
                    match self.stay_online().await {
                        // It could not connect again meanwhile.
                        Err(error) if error.code == ErrorCode::DatabaseUnavailable => {
                            self.app.bots.note_outage();
                            heard_at = Instant::now();
                        }
                        other => other?,
                    }
                }
            }
        }
    }

    async fn stay_online(&mut self) -> Result<(), ApiError> {
        let actor = self.app.authenticator.identify(&self.credentials).await?;
        Ok(self.bot.heartbeat(&actor).await?)
    }

    /// Returns whether it was a move that a game was waiting for.
    async fn receive(&mut self, frame: Message) -> Result<bool, ApiError> {
        let outcome = match frame {
            Message::Text(text) => serde_json::from_str(&text)
                .map_err(malformed)
                .and_then(|message| Ok(self.bot.receive(message)?)),
            Message::Binary(_) => Err(malformed("messages are JSON in text frames")),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(false),
        };
        let Err(error) = outcome else { return Ok(true) };
        self.send(&ToRemoteBot::Error(error)).await?;
        Ok(false)
    }

    async fn send(&mut self, message: &ToRemoteBot) -> Result<(), ApiError> {
        let json = serde_json::to_string(message).map_err(internal)?;
        self.send_frame(Message::text(json)).await
    }

    async fn send_frame(&mut self, frame: Message) -> Result<(), ApiError> {
        let sent = timeout(self.app.live.timings().remote_lease, self.socket.send(frame)).await;
        Ok(sent.ok().and_then(Result::ok).ok_or(ErrorCode::RequestTimeout)?)
    }
}

fn malformed(cause: impl std::fmt::Display) -> ApiError {
    ApiError::from(ErrorCode::BadMessage).because(cause)
}
