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

/// Reads that are being answered, or whose large reply has not been sent. A list of bots can be a megabyte.
static READS: LazyLock<PerCaller<Reader>> = LazyLock::new(|| PerCaller::new(8));

#[derive(PartialEq, Eq, Hash)]
enum Reader {
    User(UserId),
    Guest(Network),
}

/// A reply that holds its place among the caller's reads until its last byte is sent.
struct Unsent {
    bytes: Bytes,
    _place: Option<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for Unsent {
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
    let place = match *request.method() {
        Method::POST => None,
        _ => Some(READS.acquire(reader, app.live.timings().header_wait).await?),
    };
    let whole = tokio::spawn(async {
        let (head, body) = next.run(request).await.into_parts();
        let bytes = to_bytes(body, usize::MAX).await.map_err(internal)?;
        let _place = place.filter(|_| bytes.len() > SMALL_REPLY_BYTES);
        Ok(Response::from_parts(head, Bytes::from_owner(Unsent { bytes, _place }).into()))
    });
    whole.await.map_err(internal)?
}
