//! The server functions, which are also the public HTTP API. Reads are GET with a query, and writes
//! are form-encoded POST. The work is done by the services of `kob_server`.

pub mod account;
pub mod admin;
pub mod assignments;
pub mod bots;
pub mod class_work;
pub mod classes;
pub mod games;
pub mod lessons;
pub mod manual;
pub mod rankings;
pub mod sessions;
pub mod sharing;
pub mod storage;
pub mod tokens;
pub mod tournaments;
pub mod workshop;

use kob_protocol::ApiError;

pub type Reply<T> = Result<T, ApiError>;

/// A plain `Option` would take an empty field for one that was left out.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(from = "String")]
pub struct OptionalField(pub Option<String>);

impl From<String> for OptionalField {
    fn from(text: String) -> Self {
        Self(Some(text))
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
