//! Saving the document as a version, and what comes of it.

use kob_protocol::{Bot, BotId, ErrorCode};
use leptos::{prelude::*, task::spawn_local};

use super::{BotDocument, document::SaveStatus, draft::BotFields};
use crate::api::{
    Reply,
    bots::{create_bot, get_bot, update_bot},
};

impl BotDocument {
    pub fn start_saving(self) {
        spawn_local(async move { _ = self.save().await });
    }

    /// Saves the draft on top of a version that it was not made from. Both stay in the history.
    pub(super) fn save_over(self, version: i32) {
        self.base_version.set_value(version);
        self.start_saving();
    }

    /// Makes old code the latest version. Unsaved code becomes a version first, so none is lost.
    pub async fn restore(self, code: &str) -> Option<()> {
        if self.is_changed.try_get_untracked()? {
            self.save().await?;
        }
        self.editor.set_code(code);
        self.edited();
        self.save().await
    }

    /// `None` unless the bot was saved and the page is still there. The request is never cancelled,
    /// so the page may be gone by the time that the reply comes.
    async fn save(self) -> Option<()> {
        if self.status.try_get_untracked()? == SaveStatus::Saving {
            self.is_save_queued.set_value(true);
            return None;
        }
        self.status.set(SaveStatus::Saving);
        let id = self.id.get_untracked();
        let sent = self.text.get_untracked();
        let slot = self.slot.get();
        let text = sent.clone();
        let unchanged = self.unchanged.get_untracked();
        let reply = match id {
            Some(id) => update(id, text, unchanged, self.base_version.get_value()).await,
            None => create_bot(text.title, text.description, text.code).await,
        };
        let status = match (reply, id) {
            (Ok(_), _) if self.text.is_disposed() => {
                slot?.clear_if_it_holds(&sent);
                return None;
            }
            (Ok(bot), _) => {
                self.accept(sent, bot);
                return Some(());
            }
            (Err(error), Some(id)) if error.code == ErrorCode::StaleVersion => {
                match get_bot(id).await {
                    Ok(bot) => SaveStatus::Conflict(bot.into()),
                    Err(error) => SaveStatus::Refused(error.code),
                }
            }
            (Err(error), _) => SaveStatus::Refused(error.code),
        };
        self.status.try_set(status);
        self.is_save_queued.try_set_value(false);
        None
    }

    fn accept(self, sent: BotFields, bot: Bot) {
        let id = bot.id;
        let was_new = self.id.get_untracked().is_none();
        self.base_version.set_value(bot.version);
        self.unchanged.set(sent);
        self.stored.set(Some(bot));
        self.status.set(SaveStatus::None);
        if was_new {
            self.start_slot();
            self.on_created.run(id);
        }
        // Typing may have gone on while the request was in flight.
        self.store_draft();
        self.saved.notify();
        let was_queued = self.is_save_queued.get_value();
        self.is_save_queued.set_value(false);
        if was_queued && self.is_changed.get_untracked() {
            self.start_saving();
        }
    }
}

/// Only code has versions, so nothing would catch a stale title or description overwriting another
/// tab's. Where this tab has not changed one, it sends back the server's.
async fn update(id: BotId, text: BotFields, unchanged: BotFields, base_version: i32) -> Reply<Bot> {
    let latest = get_bot(id).await?;
    let title = if text.title == unchanged.title { latest.title } else { text.title };
    let description = if text.description == unchanged.description {
        latest.description
    } else {
        text.description
    };
    update_bot(id, title, description, text.code, base_version).await
}
