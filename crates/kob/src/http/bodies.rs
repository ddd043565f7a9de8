//! Reads requests' bodies, with a deadline, and within a fixed total of memory however many are unfinished.

use std::{sync::LazyLock, time::Duration};

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use futures::StreamExt;
use kob_protocol::{AVATAR_BYTES, ErrorCode, MODULE_BYTES, UserId, WORKBOOK_BYTES};
use kob_server::common::PerCaller;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit},
    time::timeout,
};

/// The largest bot, with every byte percent-encoded, is under half of this.
pub const FORM_BYTES: usize = 512 * 1024;
/// Enough for the longest registration. A connection may hold this much without waiting its turn.
const SMALL_FORM_BYTES: usize = 16 * 1024;

static LARGE_FORMS: LazyLock<BodyLimiter> = LazyLock::new(|| BodyLimiter::of(64));
static UPLOADS: LazyLock<BodyLimiter> = LazyLock::new(|| BodyLimiter::of(3));

/// How many bodies of one kind may be held. A user gets only one place, so cannot take them all.
struct BodyLimiter {
    places: Semaphore,
    one_each: PerCaller<UserId>,
}

impl BodyLimiter {
    fn of(places: usize) -> Self {
        Self { places: Semaphore::new(places), one_each: PerCaller::new(1) }
    }
}

/// A body, and its place in the total until this is dropped.
pub struct Received {
    pub bytes: Bytes,
    _place: Option<(OwnedSemaphorePermit, SemaphorePermit<'static>)>,
}

pub async fn read_users_form(
    body: Body,
    user: UserId,
    wait: Duration,
) -> Result<Received, ErrorCode> {
    let is_small = body.size_hint().upper().is_some_and(|bytes| bytes <= SMALL_FORM_BYTES as u64);
    read(body, user, (!is_small).then_some(&*LARGE_FORMS), FORM_BYTES, wait).await
}

/// `None` for one that is too large for anything that a guest may do. That is read to its end and
/// thrown away, since a browser that is cut off while it sends does not show the reply.
pub async fn read_guests_form(body: Body, wait: Duration) -> Result<Option<Bytes>, ErrorCode> {
    let receive = async {
        let mut chunks = body.into_data_stream();
        let mut kept = Some(Vec::new());
        let mut length = 0;
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| ErrorCode::BadRequest)?;
            length += chunk.len();
            if length > FORM_BYTES {
                return Err(ErrorCode::TooLarge);
            }
            kept.take_if(|_| length > SMALL_FORM_BYTES);
            if let Some(kept) = &mut kept {
                kept.extend_from_slice(&chunk);
            }
        }
        Ok(kept.map(Bytes::from))
    };
    timeout(wait, receive).await.map_err(|_| ErrorCode::RequestTimeout)?
}

pub async fn read_picture(body: Body, user: UserId, wait: Duration) -> Result<Received, ErrorCode> {
    read(body, user, Some(&*UPLOADS), AVATAR_BYTES, wait).await.map_err(|code| match code {
        ErrorCode::TooLarge => ErrorCode::ImageTooLarge,
        other => other,
    })
}

pub async fn read_module(body: Body, user: UserId, wait: Duration) -> Result<Received, ErrorCode> {
    read(body, user, Some(&*UPLOADS), MODULE_BYTES, wait).await.map_err(|code| match code {
        ErrorCode::TooLarge => ErrorCode::ModuleTooLarge,
        other => other,
    })
}

/// As a workbook, or in a form.
pub async fn read_roster(body: Body, user: UserId, wait: Duration) -> Result<Received, ErrorCode> {
    read(body, user, Some(&*UPLOADS), WORKBOOK_BYTES, wait).await
}

/// While it waits for its place, the rest of the body stays with the client.
async fn read(
    body: Body,
    user: UserId,
    total: Option<&'static BodyLimiter>,
    limit: usize,
    wait: Duration,
) -> Result<Received, ErrorCode> {
    let receive = async {
        let place = match total {
            Some(total) => {
                let own = total
                    .one_each
                    .acquire(user, wait)
                    .await
                    .map_err(|_| ErrorCode::RequestTimeout)?;
                Some(own).zip(total.places.acquire().await.ok())
            }
            None => None,
        };
        let bytes = to_bytes(body, limit).await.map_err(|_| ErrorCode::TooLarge)?;
        Ok(Received { bytes, _place: place })
    };
    timeout(wait, receive).await.map_err(|_| ErrorCode::RequestTimeout)?
}
