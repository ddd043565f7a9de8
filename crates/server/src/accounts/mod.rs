//! Users: signing in, their settings and their data, and what admins and the host can do to them.

mod admin;
mod avatars;
mod operator;
mod own_account;
mod passwords;
mod personal_tokens;
mod registration;
mod sessions;
mod storage;
pub mod thumbnail;

pub(crate) use self::passwords::Passwords;
pub use self::{
    admin::Admin,
    avatars::{Avatars, Picture},
    operator::Operator,
    own_account::{Accounts, RegistrationForm},
    personal_tokens::PersonalTokens,
    registration::{RegistrationRules, checked_registration},
    sessions::Sessions,
    storage::Storage,
};
