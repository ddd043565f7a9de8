//! The real browser's storage, for the model.

use kob_protocol::{BotId, UserId};

use super::model::{Browser, users_prefix};
use crate::ui::browser::{local_storage, random_bits, session_storage, storage_keys};

pub fn has_a_draft(user: UserId, bot: BotId) -> bool {
    storage_keys().any(|name| name.starts_with(&users_prefix(user, &bot.to_string())))
}

#[derive(Clone, Copy)]
pub struct ThisBrowser;

impl Browser for ThisBrowser {
    fn names(&self) -> Vec<String> {
        storage_keys().collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        local_storage()?.get_item(name).ok()?
    }

    fn write(&self, name: &str, value: &str) -> bool {
        local_storage().is_some_and(|storage| storage.set_item(name, value).is_ok())
    }

    fn remove(&self, name: &str) {
        if let Some(storage) = local_storage() {
            _ = storage.remove_item(name);
        }
    }

    fn read_in_tab(&self, name: &str) -> Option<String> {
        session_storage()?.get_item(name).ok()?
    }

    fn write_in_tab(&self, name: &str, value: &str) {
        if let Some(storage) = session_storage() {
            _ = storage.set_item(name, value);
        }
    }

    fn random(&self) -> u64 {
        random_bits()
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }
}
