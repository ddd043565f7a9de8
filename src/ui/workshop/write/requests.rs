//! Sends the model's requests.

use futures::{
    FutureExt,
    channel::oneshot,
    future::{Either, select},
};
use gloo_timers::callback::Timeout;
use kob_protocol::{Bot, ErrorCode};

use super::model::Request;
use crate::api::bots::{create_bot, get_bot, update_bot};

/// Longer than the server's own deadline for the database, so that its refusal comes first.
const PATIENCE_MS: u32 = 20_000;

pub async fn send(request: Request) -> Result<Bot, ErrorCode> {
    let reply = match request {
        Request::Create { key, text } => {
            create_bot(text.title, text.description, text.code, Some(key)).boxed_local()
        }
        Request::Update { id, version, revision, text } => {
            update_bot(id, text.title, text.description, text.code, version, Some(revision))
                .boxed_local()
        }
        Request::Fetch(id) => get_bot(id).boxed_local(),
    };
    let (give_up, given_up) = oneshot::channel();
    let _timer = Timeout::new(PATIENCE_MS, move || _ = give_up.send(()));
    match select(reply, given_up).await {
        Either::Left((reply, _)) => reply.map_err(|error| error.code),
        Either::Right(_) => Err(ErrorCode::Offline),
    }
}
