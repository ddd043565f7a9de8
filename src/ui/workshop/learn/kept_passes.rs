//! Passes that only this browser knows of: all of a guest's, and those of a user that have yet to
//! reach the server.

use kob_protocol::{BotId, LESSONS, SealKey, UserId, Workbench};

use crate::ui::{
    lessons::GUEST_PASSES,
    workshop::write::{Browser, ThisBrowser},
};

/// They are a bit for each lesson, under `name`. The code that passed is beside them, encrypted.
#[derive(Clone)]
pub struct KeptPasses {
    name: String,
    key: SealKey,
}

impl KeptPasses {
    pub fn of(user: Option<UserId>, key: SealKey) -> Self {
        Self { name: user.map_or(GUEST_PASSES.to_owned(), |user| format!("lessons/{user}")), key }
    }

    pub fn of_the_guest() -> Self {
        Self::of(None, Workbench::GUEST_KEY)
    }

    pub fn lessons(&self) -> Vec<usize> {
        let bits = self.bits();
        (1..=LESSONS.len()).filter(|lesson| bits & bit(*lesson) != 0).collect()
    }

    /// The first release kept none.
    pub fn code(&self, lesson: usize) -> Option<String> {
        self.key.open(&ThisBrowser.read(&self.code_name(lesson))?)
    }

    pub fn add(&self, lesson: usize, code: Option<&str>) {
        let nonce = std::array::from_fn(|_| ThisBrowser.random() as u8);
        if let Some(sealed) = code.and_then(|code| self.key.seal(nonce, code)) {
            ThisBrowser.write(&self.code_name(lesson), &sealed);
        }
        ThisBrowser.write(&self.name, &(self.bits() | bit(lesson)).to_string());
    }

    pub fn remove(&self, lesson: usize) {
        ThisBrowser.remove(&self.code_name(lesson));
        match self.bits() & !bit(lesson) {
            0 => ThisBrowser.remove(&self.name),
            bits => _ = ThisBrowser.write(&self.name, &bits.to_string()),
        }
    }

    /// The first release kept the id of the lessons' bot here.
    pub fn bot(&self) -> Option<BotId> {
        ThisBrowser.read(&format!("{}/bot", self.name))?.parse().ok()
    }

    pub fn forget_bot(&self) {
        ThisBrowser.remove(&format!("{}/bot", self.name));
    }

    /// Whether this user has said that the guest's work is not theirs.
    pub fn has_declined(&self) -> bool {
        ThisBrowser.read(&format!("{}/declined", self.name)).is_some()
    }

    pub fn decline(&self) {
        ThisBrowser.write(&format!("{}/declined", self.name), "");
    }

    fn bits(&self) -> u32 {
        ThisBrowser.read(&self.name).and_then(|bits| bits.parse().ok()).unwrap_or_default()
    }

    fn code_name(&self, lesson: usize) -> String {
        format!("{}/code/{lesson}", self.name)
    }
}

fn bit(lesson: usize) -> u32 {
    1 << (lesson - 1)
}
