//! Unsaved work, kept in the browser. It is sealed with a key that the server gives only to its
//! author, since the next person at the computer can read the storage.
//!
//! Each open editor writes to a slot of its own, so that two tabs never overwrite each other. An
//! editor that opens takes over its own tab's last slot, or else the one written last.

use kob_protocol::{SealKey, UserId, Workbench};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::ui::{
    browser::{local_storage, random_bits, stored_names},
    progress::GUEST_DRAFTS,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub title: String,
    pub description: String,
    pub code: String,
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub text: Text,
    /// The version that the changes were made to.
    pub base_version: i32,
    written_at: f64,
}

#[derive(Clone)]
pub struct DraftSlot {
    key: SealKey,
    /// What the names of all of this user's slots for this bot start with.
    family: String,
    name: String,
}

impl DraftSlot {
    /// `subject` is a bot's id, or a word for one that has none yet.
    pub fn new(key: SealKey, user: UserId, subject: &str) -> Self {
        Self::in_family(key, format!("draft/{user}/{subject}/"))
    }

    pub fn of_the_guest() -> Self {
        Self::in_family(Workbench::GUEST_KEY, GUEST_DRAFTS.to_owned())
    }

    fn in_family(key: SealKey, family: String) -> Self {
        Self { key, name: format!("{family}{}", random_bits()), family }
    }

    pub fn take_over(&self) -> Option<Draft> {
        let storage = local_storage()?;
        let this_tabs = tab_storage().and_then(|tab| tab.get_item(&self.family).ok()?);
        let ours = stored_names().filter(|name| name.starts_with(&self.family));
        let drafts = ours.filter_map(|name| self.read(&name).map(|draft| (name, draft)));
        let (name, draft) = drafts.max_by_key(|(name, draft)| {
            (this_tabs.as_ref() == Some(name), draft.written_at as u64)
        })?;
        if self.keep(draft.text.clone(), draft.base_version).is_some() {
            _ = storage.remove_item(&name);
        }
        Some(draft)
    }

    /// `None` if the browser has no room, or allows no storage.
    pub fn keep(&self, text: Text, base_version: i32) -> Option<()> {
        let draft = Draft { text, base_version, written_at: js_sys::Date::now() };
        let nonce = std::array::from_fn(|_| random_bits() as u8);
        let sealed = self.key.seal(nonce, &serde_json::to_string(&draft).ok()?)?;
        tab_storage().inspect(|tab| _ = tab.set_item(&self.family, &self.name));
        local_storage()?.set_item(&self.name, &sealed).ok()
    }

    pub fn clear_if_it_holds(&self, text: &Text) {
        if self.read(&self.name).is_some_and(|draft| draft.text == *text) {
            self.clear();
        }
    }

    fn read(&self, name: &str) -> Option<Draft> {
        serde_json::from_str(&self.key.open(&local_storage()?.get_item(name).ok()??)?).ok()
    }

    pub fn clear(&self) {
        local_storage().inspect(|storage| _ = storage.remove_item(&self.name));
    }
}

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
}
