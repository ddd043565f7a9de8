//! Reads requests' bodies, with a deadline, and within a fixed total of memory however many are unfinished.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use futures::StreamExt;
use kob_protocol::{AVATAR_BYTES, ErrorCode, UserId};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

/// The largest bot, with every byte percent-encoded, is under half of this.
pub const FORM_BYTES: usize = 512 * 1024;
/// Enough for the longest registration. A connection may hold this much without waiting its turn.
const SMALL_FORM_BYTES: usize = 16 * 1024;

/// A larger form waits in the lane that its user's id gives, so that one user can hold up few others.
static FORM_LANES: [Semaphore; 64] = [const { Semaphore::const_new(1) }; 64];
static PICTURES: Semaphore = Semaphore::const_new(3);

/// A body, and its share of the total until this is dropped.
pub struct Received {
    pub bytes: Bytes,
    _share: Option<SemaphorePermit<'static>>,
}

impl AsRef<[u8]> for Received {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub async fn read_users_form(
    body: Body,
    user: UserId,
    wait: Duration,
) -> Result<Received, ErrorCode> {
    let is_small = body.size_hint().upper().is_some_and(|bytes| bytes <= SMALL_FORM_BYTES as u64);
    let lane = &FORM_LANES[user.0.unsigned_abs() as usize % FORM_LANES.len()];
    read(body, (!is_small).then_some(lane), FORM_BYTES, wait).await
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

pub async fn read_picture(body: Body, wait: Duration) -> Result<Received, ErrorCode> {
    read(body, Some(&PICTURES), AVATAR_BYTES, wait).await.map_err(|code| match code {
        ErrorCode::TooLarge => ErrorCode::ImageTooLarge,
        other => other,
    })
}

/// While it waits for its share, the rest of the body stays with the client.
async fn read(
    body: Body,
    total: Option<&'static Semaphore>,
    limit: usize,
    wait: Duration,
) -> Result<Received, ErrorCode> {
    let receive = async {
        let share = match total {
            Some(total) => total.acquire().await.ok(),
            None => None,
        };
        let bytes = to_bytes(body, limit).await.map_err(|_| ErrorCode::TooLarge)?;
        Ok(Received { bytes, _share: share })
    };
    timeout(wait, receive).await.map_err(|_| ErrorCode::RequestTimeout)?
}
