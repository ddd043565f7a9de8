//! Unsaved work, kept in the browser. It is encrypted with a key that the server gives only to its
//! author, since the next person at the computer can read the storage.
//!
//! Each open editor writes to a slot of its own, so that two tabs never overwrite each other. An
//! editor that opens takes over its own tab's last slot, or else the one written last.

use kob_protocol::{SealKey, UserId, Workbench};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::ui::{
    browser::{local_storage, random_bits, storage_keys},
    progress::GUEST_DRAFTS,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BotFields {
    pub title: String,
    pub description: String,
    pub code: String,
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub text: BotFields,
    /// The version that the changes were made to.
    pub base_version: i32,
    written_at: f64,
}

#[derive(Clone)]
pub struct DraftSlot {
    key: SealKey,
    /// What the names of all of this user's slots for this bot start with.
    prefix: String,
    name: String,
}

impl DraftSlot {
    /// `subject` is a bot's id, or a word for one that has none yet.
    pub fn new(key: SealKey, user: UserId, subject: &str) -> Self {
        Self::with_prefix(key, format!("draft/{user}/{subject}/"))
    }

    pub fn of_the_guest() -> Self {
        Self::with_prefix(Workbench::GUEST_KEY, GUEST_DRAFTS.to_owned())
    }

    fn with_prefix(key: SealKey, prefix: String) -> Self {
        Self { key, name: format!("{prefix}{}", random_bits()), prefix }
    }

    /// Moves an earlier draft into this slot, and gives it.
    pub fn take_over(&self) -> Option<Draft> {
        let storage = local_storage()?;
        let last_slot_of_this_tab =
            session_storage().and_then(|tab| tab.get_item(&self.prefix).ok()?);
        let ours = storage_keys().filter(|name| name.starts_with(&self.prefix));
        let drafts = ours.filter_map(|name| self.read(&name).map(|draft| (name, draft)));
        let (name, draft) = drafts.max_by_key(|(name, draft)| {
            (last_slot_of_this_tab.as_ref() == Some(name), draft.written_at as u64)
        })?;
        if self.store(draft.text.clone(), draft.base_version).is_some() {
            _ = storage.remove_item(&name);
        }
        Some(draft)
    }

    /// `None` if the browser has no room, or allows no storage.
    pub fn store(&self, text: BotFields, base_version: i32) -> Option<()> {
        let draft = Draft { text, base_version, written_at: js_sys::Date::now() };
        let nonce = std::array::from_fn(|_| random_bits() as u8);
        let sealed = self.key.seal(nonce, &serde_json::to_string(&draft).ok()?)?;
        if let Some(tab) = session_storage() {
            _ = tab.set_item(&self.prefix, &self.name);
        }
        local_storage()?.set_item(&self.name, &sealed).ok()
    }

    pub fn clear_if_it_holds(&self, text: &BotFields) {
        if self.read(&self.name).is_some_and(|draft| draft.text == *text) {
            self.clear();
        }
    }

    fn read(&self, name: &str) -> Option<Draft> {
        let sealed = local_storage()?.get_item(name).ok()??;
        let json = self.key.open(&sealed)?;
        serde_json::from_str(&json).ok()
    }

    pub fn clear(&self) {
        if let Some(storage) = local_storage() {
            _ = storage.remove_item(&self.name);
        }
    }
}

/// Each tab has its own.
fn session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}
