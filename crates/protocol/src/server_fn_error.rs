//! Lets the site's server functions fail with an [`ApiError`]. Rust allows the impl in this crate only.

use server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};

use crate::{ApiError, ErrorCode};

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
            Deserialization(cause) if cfg!(not(target_family = "wasm")) => {
                Self::from(ErrorCode::BadRequest).because(cause)
            }
            Request(_) | Deserialization(_) => ErrorCode::Offline.into(),
            _ => ErrorCode::Internal.into(),
        }
    }
}
