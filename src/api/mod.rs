//! The server functions, which are also the public HTTP API. Reads are GET with a query, and writes
//! are form-encoded POST. The work is done in `server`.

pub mod account;
pub mod admin;
pub mod bots;
pub mod games;
pub mod manual;
pub mod rankings;
pub mod sharing;
pub mod tokens;
pub mod tournaments;
pub mod workshop;

use leptos::server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};

use crate::protocol::{ApiError, ErrorCode};

pub type Reply<T> = Result<T, ApiError>;

impl FromServerFnError for ApiError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        use ServerFnErrorErr::*;
        match error {
            Args(cause) | MissingArg(cause) => {
                let error = Self::from(ErrorCode::BadRequest).because(&cause);
                match cause.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`'))
                {
                    Some(field) => error.in_field(field),
                    None => error,
                }
            }
            // On the server, a body that is not text. In the page, a reply that is not ours.
            Deserialization(cause) if cfg!(feature = "server") => {
                Self::from(ErrorCode::BadRequest).because(cause)
            }
            Request(_) | Deserialization(_) => ErrorCode::Offline.into(),
            _ => ErrorCode::Internal.into(),
        }
    }
}

/// Where to go after signing in: `next` if it is a path on this site, and otherwise to play.
pub fn destination(next: Option<&str>) -> &str {
    let is_local = |path: &&str| {
        let is_plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        is_plain && path.starts_with('/') && !path.starts_with("//")
    };
    next.filter(is_local).unwrap_or("/play")
}
