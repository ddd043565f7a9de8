use std::net::IpAddr;

use kob_protocol::{TokenScope, User, UserId};
use kob_store::SessionUse;
use serde::{Deserialize, Serialize};

/// Whoever asks for an operation. It is plain data: [`super::policy`] says what they may do.
#[derive(Clone, Debug)]
pub struct Actor {
    pub identity: Identity,
    /// Set for someone who followed a challenge link while they were not signed in.
    pub guest: Option<u64>,
    /// Where they call from, for rate limits and the log.
    pub address: IpAddr,
    /// What they call with, such as `Firefox, Windows`.
    pub device: String,
}

#[derive(Clone, Debug)]
pub enum Identity {
    Anonymous,
    /// They may do only what an anonymous visitor may, and are told why.
    Banned,
    /// Signed in with their password.
    Session(User, SessionUse),
    /// A script with one of the user's personal tokens.
    PersonalToken(User, TokenScope),
}

impl Actor {
    /// `None` for a banned user too.
    pub fn user(&self) -> Option<&User> {
        match &self.identity {
            Identity::Session(user, _) | Identity::PersonalToken(user, _) => Some(user),
            Identity::Anonymous | Identity::Banned => None,
        }
    }

    pub fn session(&self) -> Option<&SessionUse> {
        match &self.identity {
            Identity::Session(_, session) => Some(session),
            _ => None,
        }
    }

    pub fn user_id(&self) -> Option<UserId> {
        self.user().map(|user| user.id)
    }
}

/// A person who can sit in a live game: a user, or a guest who is known by a random number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    User(UserId),
    Guest(u64),
}

impl Who {
    pub fn user(self) -> Option<UserId> {
        match self {
            Self::User(id) => Some(id),
            Self::Guest(_) => None,
        }
    }
}
