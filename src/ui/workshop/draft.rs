//! Unsaved work, kept in the tab's storage so that a reload or an expired sign-in does not lose it.

use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::protocol::{BotId, UserId};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub title: String,
    pub description: String,
    pub code: String,
}

/// Where one user's draft of one bot, or of a new one, is kept.
#[derive(Clone, Copy)]
pub struct DraftSlot {
    pub user: Option<UserId>,
    pub bot: Option<BotId>,
}

impl DraftSlot {
    pub fn load(self) -> Option<Draft> {
        serde_json::from_str(&storage()?.get_item(&self.key()?).ok()??).ok()
    }

    pub fn keep(self, draft: &Draft) -> Option<()> {
        storage()?.set_item(&self.key()?, &serde_json::to_string(draft).ok()?).ok()
    }

    pub fn clear(self) -> Option<()> {
        storage()?.remove_item(&self.key()?).ok()
    }

    fn key(self) -> Option<String> {
        let bot = self.bot.map_or("new".to_owned(), |bot| bot.to_string());
        Some(format!("draft/{}/{bot}", self.user?))
    }
}

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}
