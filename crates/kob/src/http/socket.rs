//! `/ws`: who may open it, and how much a client may send.

use std::{num::NonZeroU32, time::Duration};

use axum::{
    Extension,
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    http::{HeaderMap, header},
    response::Response,
};
use futures::{Sink, SinkExt, Stream, StreamExt};
use governor::{Quota, RateLimiter};
use king_of_bots::http::{RequestContext, cookies};
use kob_protocol::{ApiError, ErrorCode};
use kob_server::{
    access::{Credentials, Who},
    common::require,
    live::{Client, Outgoing, Visit},
};
use tokio::{
    sync::mpsc::Receiver,
    time::{Instant, interval_at, timeout},
};

use super::error::HttpResult;

/// The longest real message has about 100 bytes, and a game needs five a second.
const MESSAGE_BYTES: usize = 4096;
const RATE: Quota =
    Quota::per_second(NonZeroU32::new(50).unwrap()).allow_burst(NonZeroU32::new(200).unwrap());

/// Proxies drop a socket that has been quiet for about a minute.
const PING_EVERY: Duration = Duration::from_secs(20);
const GIVE_UP_AFTER: Duration = Duration::from_secs(65);
const LAST_WORDS: Duration = Duration::from_secs(1);

pub async fn upgrade(
    Extension(context): Extension<RequestContext>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> HttpResult<Response> {
    require(is_same_origin(&headers), ErrorCode::CrossSite)?;
    let who = context.app.live.admit(&context.actor)?;
    let credentials = cookies::credentials(&headers, context.actor.address);
    let upgrade = upgrade.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?;
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    Ok(upgrade
        .read_buffer_size(MESSAGE_BYTES)
        .on_upgrade(move |socket| converse(socket, context, credentials, who)))
}

/// Browsers send our cookie with a socket that any site opens, and always say which site did.
pub fn is_same_origin(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_none_or(|origin| {
        let hosts = origin.split_once("://").zip(text(header::HOST));
        hosts.is_some_and(|((_, theirs), ours)| theirs.eq_ignore_ascii_case(ours))
    })
}

async fn converse(socket: WebSocket, context: RequestContext, credentials: Credentials, who: Who) {
    let (client, mut outbox) = Client::new(who);
    let (mut sink, stream) = socket.split();
    tokio::select! {
        outcome = listen(stream, context, credentials, &client) => outcome.unwrap_or_else(|error| client.refuse(error)),
        _ = speak(&mut sink, &mut outbox) => return,
        () = keep_alive(&client) => return,
        () = client.dropped() => return,
    }
    outbox.close();
    _ = timeout(LAST_WORDS, speak(&mut sink, &mut outbox)).await;
}

/// An error from here closes the socket. A message that is merely wrong does not.
async fn listen(
    mut stream: impl Stream<Item = Result<Message, axum::Error>> + Unpin,
    context: RequestContext,
    credentials: Credentials,
    client: &Client,
) -> Result<(), ApiError> {
    let live = context.app.live.clone();
    let mut visit = Visit::begin(live, context.actor, credentials, client.clone()).await?;
    let rate = RateLimiter::direct(RATE);
    let malformed =
        |cause: &dyn std::fmt::Display| ApiError::from(ErrorCode::BadMessage).because(cause);
    while let Some(frame) = stream.next().await {
        let frame = frame.map_err(|cause| malformed(&cause))?;
        client.hear();
        require(rate.check().is_ok(), ErrorCode::TooFast)?;
        let outcome = match frame {
            Message::Text(text) => match serde_json::from_str(&text) {
                // Boxed, or every idle socket would hold room for the largest request.
                Ok(message) => Box::pin(visit.handle(message)).await.map_err(ApiError::from),
                Err(cause) => Err(malformed(&cause)),
            },
            Message::Binary(_) => Err(malformed(&"messages are JSON in text frames")),
            Message::Close(_) => break,
            Message::Ping(_) | Message::Pong(_) => {
                visit.pass_on_pong();
                Ok(())
            }
        };
        outcome.unwrap_or_else(|error| client.refuse(error));
    }
    Ok(())
}

async fn speak<S: Sink<Message> + Unpin>(
    sink: &mut S,
    outbox: &mut Receiver<Outgoing>,
) -> Result<(), S::Error> {
    while let Some(frame) = outbox.recv().await {
        let message = match frame {
            Outgoing::Text(text) => Message::Text(text.as_str().into()),
            Outgoing::Ping => Message::Ping(Default::default()),
        };
        if sink.send(message).await.is_err() {
            break;
        }
    }
    sink.close().await
}

async fn keep_alive(client: &Client) {
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    while pings.tick().await - client.heard_at() < GIVE_UP_AFTER {
        client.ping();
    }
}
