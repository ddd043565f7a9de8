//! Saving the document as a version, and what comes of it.

use kob_protocol::{Bot, BotId, ErrorCode};
use leptos::{prelude::*, task::spawn_local};

use super::{Document, document::Notice, draft::Text};
use crate::api::{
    Reply,
    bots::{create_bot, get_bot, update_bot},
};

impl Document {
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

    /// It is never cancelled, so the page may be gone by the time that the answer comes.
    async fn save(self) -> Option<()> {
        if self.notice.try_get_untracked()? == Notice::Saving {
            self.saves_again.set_value(true);
            return None;
        }
        self.notice.set(Notice::Saving);
        let (id, sent, slot) =
            (self.id.get_untracked(), self.text.get_untracked(), self.slot.get());
        let (text, unchanged) = (sent.clone(), self.unchanged.get_untracked());
        let reply = match id {
            Some(id) => update(id, text, unchanged, self.base_version.get_value()).await,
            None => create_bot(text.title, text.description, text.code).await,
        };
        let notice = match (reply, id) {
            (Ok(_), _) if self.text.is_disposed() => {
                slot?.clear_if_it_holds(&sent);
                return None;
            }
            (Ok(bot), _) => {
                self.accept(sent, bot);
                return Some(());
            }
            (Err(error), Some(id)) if error.code == ErrorCode::StaleVersion => {
                get_bot(id).await.map_or_else(
                    |error| Notice::Refused(error.code),
                    |bot| Notice::Conflict(bot.into()),
                )
            }
            (Err(error), _) => Notice::Refused(error.code),
        };
        self.notice.try_set(notice);
        self.saves_again.try_set_value(false);
        None
    }

    fn accept(self, sent: Text, bot: Bot) {
        let (id, was_new) = (bot.id, self.id.get_untracked().is_none());
        self.base_version.set_value(bot.version);
        self.unchanged.set(sent);
        self.stored.set(Some(bot));
        self.notice.set(Notice::None);
        if was_new {
            self.start_slot();
            self.on_created.run(id);
        }
        // Typing may have gone on while the request was out.
        self.keep_draft();
        self.saved.notify();
        if std::mem::take(&mut *self.saves_again.write_value()) && self.is_changed.get_untracked() {
            self.start_saving();
        }
    }
}

/// Only code has versions. So a title or description that this tab has not changed is not sent, in
/// case another tab has.
async fn update(id: BotId, text: Text, unchanged: Text, base_version: i32) -> Reply<Bot> {
    let now = get_bot(id).await?;
    let title = if text.title == unchanged.title { now.title } else { text.title };
    let description =
        if text.description == unchanged.description { now.description } else { text.description };
    update_bot(id, title, description, text.code, base_version).await
}
