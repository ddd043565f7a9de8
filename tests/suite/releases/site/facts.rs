//! What the tests must know of a sample site, and cannot ask it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    releases::release::Release,
    support::server::{Caller, Server},
};

const FACTS: &str = "site.json";

/// The two callers who do not sign in with a username.
pub const GUEST: &str = "(guest)";
pub const PERSONAL_TOKEN: &str = "(personal token)";

#[derive(Serialize, Deserialize)]
pub struct Facts {
    /// By username, for each user who can sign in.
    pub passwords: BTreeMap<String, String>,
    pub banned_username: String,
    pub banned_password: String,
    pub invite_code: String,
    pub personal_token: String,
    pub signing_secret: String,
    /// Tokens as the release issued them. They expire 30 days after it was recorded.
    pub session_token: String,
    pub session_username: String,
    pub guest_token: String,
    /// A token of the same user, which a change of password has ended.
    pub ended_session_token: String,
    /// The highest ids that were given. Their user and their bot are deleted.
    pub last_user_id: i64,
    pub last_bot_id: i64,
    pub running_tournament_id: i64,
    /// The bots that the ladder still owes games.
    pub unsettled_bot_ids: Vec<i64>,
}

impl Facts {
    pub fn of(release: &Release) -> Self {
        serde_json::from_str(&release.read(FACTS)).unwrap()
    }

    pub fn save(&self, release: &Release) {
        release.write(FACTS, serde_json::to_string_pretty(self).unwrap() + "\n");
    }

    /// Signs everybody in. The key is a username, `GUEST` or `PERSONAL_TOKEN`.
    pub fn callers(&self, server: &Server) -> BTreeMap<String, Caller> {
        let mut callers = BTreeMap::new();
        for (username, password) in &self.passwords {
            let session = server.login(username, password).ok();
            callers.insert(username.clone(), server.bearer(&session["token"]));
        }
        callers.insert(GUEST.to_owned(), server.guest());
        let token_holder = server.bearer(&self.personal_token.as_str().into());
        callers.insert(PERSONAL_TOKEN.to_owned(), token_holder);
        callers
    }
}
