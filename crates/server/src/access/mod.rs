//! Who is calling, and what they may do.

mod actor;
mod authenticator;
mod hs256;
pub mod personal_token;
pub mod policy;
mod session_tokens;

pub use self::{
    actor::{Actor, Identity, Who},
    authenticator::{Authenticator, Credentials},
    policy::Visibility,
    session_tokens::{Claims, SESSION_LIFETIME, SessionTokens},
};
