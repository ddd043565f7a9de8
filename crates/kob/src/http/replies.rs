//! Makes the replies of pages and server functions, and bounds those that a caller leaves unread.

use std::sync::LazyLock;

use axum::{
    Extension,
    body::{Bytes, to_bytes},
    extract::Request,
    http::Method,
    middleware::Next,
    response::Response,
};
use king_of_bots::http::RequestContext;
use kob_protocol::UserId;
use kob_server::common::{PerCaller, internal, rate_limits::Network};
use tokio::sync::OwnedSemaphorePermit;

use super::error::HttpResult;

/// The system's buffer takes a reply of this size at once, whether or not the client reads.
const SMALL_REPLY_BYTES: usize = 64 * 1024;

/// Reads that are being answered.
static READS: LazyLock<PerCaller<Reader>> = LazyLock::new(|| PerCaller::new(8));
/// The bytes of larger replies that have not been sent. A list of bots can be a megabyte.
static UNSENT_BYTES: LazyLock<PerCaller<Reader>> = LazyLock::new(|| PerCaller::new(8 << 20));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reader {
    User(UserId),
    Guest(Network),
}

/// A reply that counts against its caller until its last byte is sent.
struct CountedReply {
    bytes: Bytes,
    _share: Option<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for CountedReply {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Finishes a request even if its client has gone. Leptos frees what a request used only after its
/// last byte, and if it is dropped sooner it leaks that or panics.
pub async fn run_to_completion(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    request: Request,
    next: Next,
) -> HttpResult<Response> {
    let reader = actor.user_id().map_or(Reader::Guest(actor.address.into()), Reader::User);
    // Writes have limits of their own.
    let is_read = request.method() != Method::POST;
    let wait = app.live.timings().header_wait;
    let permit = if is_read { Some(READS.acquire(reader, wait).await?) } else { None };
    let whole = tokio::spawn(async move {
        let (head, body) = next.run(request).await.into_parts();
        let bytes = to_bytes(body, usize::MAX).await.map_err(internal)?;
        drop(permit);
        let is_large = is_read && bytes.len() > SMALL_REPLY_BYTES;
        let _share =
            is_large.then(|| UNSENT_BYTES.try_acquire_many(reader, bytes.len())).transpose()?;
        Ok(Response::from_parts(head, Bytes::from_owner(CountedReply { bytes, _share }).into()))
    });
    whole.await.map_err(internal)?
}
