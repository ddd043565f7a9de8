//! Unsaved work, kept in the browser. It is encrypted with a key that the server gives only to its
//! author, since the next person at the computer can read the storage.
//!
//! A draft is named `draft/USER/SUBJECT/RANDOM`, or `draft/guest/RANDOM`. Its subject is a bot's id,
//! or a word for a bot that has none yet. Each open editor writes to a name of its own.

use kob_protocol::{SealKey, UserId, Workbench};
use serde::{Deserialize, Serialize};

use super::BotFields;
use crate::ui::lessons::GUEST_DRAFTS;

/// What the model needs of a browser.
pub trait Browser: Clone {
    fn names(&self) -> Vec<String>;
    fn read(&self, name: &str) -> Option<String>;
    /// False if there is no room, or storage is forbidden.
    fn write(&self, name: &str, value: &str) -> bool;
    fn remove(&self, name: &str);
    /// These two use the storage that only this tab has, and that outlasts a reload.
    fn read_in_tab(&self, name: &str) -> Option<String>;
    fn write_in_tab(&self, name: &str, value: &str);
    fn random(&self) -> u64;
    /// Unix time in milliseconds.
    fn now(&self) -> f64;
}

/// Browsers hold these from every release, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub text: BotFields,
    pub(super) base_version: i32,
    pub(super) base: Option<BotFields>,
    pub(super) creation_key: Option<String>,
    #[serde(default)]
    pub(super) unconfirmed: Vec<BotFields>,
    pub(super) revision: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredDraft {
    #[serde(skip)]
    pub name: String,
    #[serde(flatten)]
    pub draft: Draft,
    /// When its text last changed.
    pub written_at: f64,
    /// Its tab has not said that it closed. It may have crashed.
    #[serde(default)]
    pub is_open: bool,
}

pub fn users_prefix(user: UserId, subject: &str) -> String {
    format!("draft/{user}/{subject}/")
}

pub fn subject_of(name: &str) -> &str {
    name.split('/').nth(2).unwrap_or_default()
}

/// One person's drafts.
pub struct Drafts<B> {
    pub(super) browser: B,
    key: SealKey,
    user: Option<UserId>,
}

impl<B: Browser> Drafts<B> {
    pub fn new(browser: B, user: Option<UserId>, key: SealKey) -> Self {
        Self { browser, key, user }
    }

    pub(super) fn of_the_guest(browser: B) -> Self {
        Self::new(browser, None, Workbench::GUEST_KEY)
    }

    pub(super) fn is_a_guests(&self) -> bool {
        self.user.is_none()
    }

    /// What the names of a subject's drafts start with. A guest has only one subject.
    pub(super) fn prefix(&self, subject: &str) -> String {
        self.user.map_or(GUEST_DRAFTS.to_owned(), |user| users_prefix(user, subject))
    }

    /// Those whose subject is `wanted`, newest first.
    pub(super) fn list(&self, wanted: impl Fn(&str) -> bool) -> Vec<StoredDraft> {
        let names = self.browser.names().into_iter().filter(|name| {
            let subject = subject_of(name);
            name.starts_with(&self.prefix(subject)) && (self.is_a_guests() || wanted(subject))
        });
        let mut drafts: Vec<_> = names.filter_map(|name| self.read(name)).collect();
        drafts.sort_by(|a, b| b.written_at.total_cmp(&a.written_at));
        drafts
    }

    pub(super) fn read(&self, name: String) -> Option<StoredDraft> {
        let json = self.key.open(&self.browser.read(&name)?)?;
        Some(StoredDraft { name, ..serde_json::from_str(&json).ok()? })
    }

    pub(super) fn write(&self, name: &str, draft: Draft, written_at: f64, is_open: bool) -> bool {
        let stored = StoredDraft { name: String::new(), draft, written_at, is_open };
        let nonce = std::array::from_fn(|_| self.browser.random() as u8);
        let sealed =
            serde_json::to_string(&stored).ok().and_then(|json| self.key.seal(nonce, &json));
        sealed.is_some_and(|sealed| self.browser.write(name, &sealed))
    }
}
