//! `/ws`: who may open it, and how much a client may send.

use std::{num::NonZeroU32, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        Query, WebSocketUpgrade,
        rejection::QueryRejection,
        ws::{CloseFrame, Message, WebSocket, close_code, rejection::WebSocketUpgradeRejection},
    },
    http::{HeaderMap, header},
    response::Response,
};
use futures::{Sink, SinkExt, Stream, StreamExt};
use governor::{Quota, RateLimiter};
use king_of_bots::http::{RequestContext, credentials};
use kob_protocol::{ApiError, ErrorCode};
use kob_server::{
    access::{Credentials, Who},
    common::{Timings, require},
    live::{Client, Outgoing, Sight, SocketHandler},
};
use serde::Deserialize;
use tokio::{
    sync::mpsc::Receiver,
    time::{Instant, interval_at, timeout, timeout_at},
};

use super::{connections::ConnectionSlot, error::HttpResult};

/// The longest real message has about 100 bytes, and a game needs five a second.
const MAX_MESSAGE_BYTES: usize = 4096;
const RATE: Quota =
    Quota::per_second(NonZeroU32::new(50).unwrap()).allow_burst(NonZeroU32::new(200).unwrap());

/// For a socket that is closing to send what is still in its outbox, such as the reason.
const TIME_TO_FLUSH: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
pub struct SocketQuery {
    /// As in the `visibility` message, which would come too late for a game that is waiting to start.
    visible: Option<bool>,
}

pub async fn upgrade(
    Extension(context): Extension<RequestContext>,
    Extension(slot): Extension<Arc<ConnectionSlot>>,
    headers: HeaderMap,
    query: Result<Query<SocketQuery>, QueryRejection>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> HttpResult<Response> {
    require(is_same_origin(&headers), ErrorCode::CrossSite)?;
    let who = context.app.live.admit(&context.actor)?;
    let credentials = credentials(&context.app, &headers, context.actor.address);
    let query = query.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?;
    let sight = Sight::from(query.visible);
    let upgrade = upgrade.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?;
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.read_buffer_size(MAX_MESSAGE_BYTES).on_upgrade(async move |socket| {
        if slot.become_a_socket() {
            serve_socket(socket, context, credentials, who, sight).await;
        }
    }))
}

/// A browser sends our cookie even with a socket that another site opens. It always names that site
/// in `Origin`, and other clients send no such header.
pub fn is_same_origin(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_none_or(|origin| {
        let hosts = origin.split_once("://").zip(text(header::HOST));
        hosts.is_some_and(|((_, theirs), ours)| theirs.eq_ignore_ascii_case(ours))
    })
}

async fn serve_socket(
    socket: WebSocket,
    context: RequestContext,
    credentials: Credentials,
    who: Who,
    sight: Sight,
) {
    let live = context.app.live.clone();
    let session = context.actor.session().map(|session| session.id);
    let (client, mut outbox) = Client::new(who, session, sight);
    let (mut sink, stream) = socket.split();
    tokio::select! {
        outcome = read_messages(stream, context, credentials, &client) => {
            if let Err(error) = outcome {
                client.send_error(error);
            }
        }
        _ = write_messages(&mut sink, &mut outbox) => return,
        () = ping_until_silent(&client, live.timings()) => return,
        () = client.closed() => return,
    }
    outbox.close();
    _ = timeout(TIME_TO_FLUSH, write_messages(&mut sink, &mut outbox)).await;
}

/// An error from here closes the socket. A message that is merely wrong does not.
async fn read_messages(
    mut stream: impl Stream<Item = Result<Message, axum::Error>> + Unpin,
    context: RequestContext,
    credentials: Credentials,
    client: &Client,
) -> Result<(), ApiError> {
    let live = context.app.live.clone();
    let mut handler =
        SocketHandler::connect(live, context.actor, credentials, client.clone()).await?;
    let rate = RateLimiter::direct(RATE);
    let malformed =
        |cause: &dyn std::fmt::Display| ApiError::from(ErrorCode::BadMessage).because(cause);
    while let Some(frame) = stream.next().await {
        let frame = frame.map_err(|cause| malformed(&cause))?;
        client.mark_heard();
        require(rate.check().is_ok(), ErrorCode::TooFast)?;
        let outcome = match frame {
            Message::Text(text) => match serde_json::from_str(&text) {
                // Boxed, or every idle socket would hold room for the largest request.
                Ok(message) => Box::pin(handler.handle(message)).await.map_err(ApiError::from),
                Err(cause) => Err(malformed(&cause)),
            },
            Message::Binary(_) => Err(malformed(&"messages are JSON in text frames")),
            Message::Close(_) => break,
            Message::Ping(_) | Message::Pong(_) => {
                handler.pass_on_sign_of_life();
                Ok(())
            }
        };
        if let Err(error) = outcome {
            client.send_error(error);
        }
    }
    Ok(())
}

async fn write_messages<S: Sink<Message> + Unpin>(
    sink: &mut S,
    outbox: &mut Receiver<Outgoing>,
) -> Result<(), S::Error> {
    while let Some(frame) = outbox.recv().await {
        let message = match frame {
            Outgoing::Text(text) => Message::Text((*text).into()),
            Outgoing::Ping => Message::Ping(Default::default()),
            Outgoing::GoingAway => {
                let frame =
                    CloseFrame { code: close_code::AWAY, reason: "the server is stopping".into() };
                return sink.send(Message::Close(Some(frame))).await;
            }
        };
        if sink.send(message).await.is_err() {
            break;
        }
    }
    sink.close().await
}

/// Finishes when the client has been silent for too long.
async fn ping_until_silent(client: &Client, timings: &Timings) {
    let mut pings = interval_at(Instant::now() + timings.socket_ping, timings.socket_ping);
    let deadline = || client.heard_at() + timings.socket_silence;
    while Instant::now() < deadline() {
        if timeout_at(deadline(), pings.tick()).await.is_ok() {
            client.ping();
        }
    }
}
