//! The bot being edited: what is in the fields, what is stored, and saving.

use std::sync::Arc;

use leptos::{html, task::spawn_local};
use serde::{Deserialize, Serialize};

use super::{
    draft::{DraftSlot, Text},
    editor::EditorHandle,
};
use crate::{
    api::{
        Reply,
        bots::{create_bot, get_bot, update_bot},
    },
    protocol::{Bot, BotId, ErrorCode, Failure, STARTER_CODE, SealKey, UserId},
    ui::{
        browser::{Held, on_window},
        prelude::*,
        progress::Progress,
        workers::Workers,
    },
};

#[derive(Clone, PartialEq)]
pub enum Notice {
    None,
    /// An earlier visit's draft is in the fields.
    Restored,
    /// Other code was put in place of this.
    Replaced(Arc<str>),
    Saving,
    Refused(ErrorCode),
    /// A save was refused, since the bot had meanwhile become this.
    Conflict(Box<Bot>),
}

/// How a bot that is not saved yet starts out.
#[derive(Clone, Serialize, Deserialize)]
pub enum Beginning {
    Usual,
    Lesson { starter: String, brings_the_guests_bot: bool },
}

/// The fields are uncontrolled, so that what was typed before hydration stays.
#[derive(Clone, Copy)]
pub struct Document {
    pub stored: RwSignal<Option<Bot>>,
    pub id: Memo<Option<BotId>>,
    /// 0 until the first save.
    pub version: Memo<i32>,
    pub code: Memo<Arc<str>>,
    pub is_changed: Memo<bool>,
    pub compile_error: RwSignal<Option<Failure>>,
    /// Fires on each save that succeeds.
    pub saved: Trigger,
    pub editor: EditorHandle,
    pub(super) title: NodeRef<html::Input>,
    pub(super) description: NodeRef<html::Textarea>,
    pub(super) text: RwSignal<Text>,
    pub(super) notice: RwSignal<Notice>,
    pub(super) storage_failed: RwSignal<bool>,
    unchanged: RwSignal<Text>,
    base_version: StoredValue<i32>,
    /// Whether a save was asked for while one was out.
    saves_again: StoredValue<bool>,
    slot: Held<DraftSlot>,
    slot_for: Callback<Option<BotId>, DraftSlot>,
    on_created: Callback<BotId>,
}

impl Document {
    pub fn new(
        bot: Option<Bot>,
        beginning: Beginning,
        key: SealKey,
        workers: Workers,
        on_created: Callback<BotId>,
    ) -> Self {
        let (i18n, user) = (use_i18n(), Viewer::get().id.get_untracked());
        let (starter, unsaved, heir) = match beginning {
            Beginning::Usual => (STARTER_CODE.to_owned(), "new", None),
            Beginning::Lesson { starter, brings_the_guests_bot } => {
                (starter, "lessons", user.filter(|_| brings_the_guests_bot))
            }
        };
        let slot_for = move |bot: Option<BotId>| {
            let subject = bot.map_or(unsaved.to_owned(), |bot| bot.to_string());
            user.map_or_else(DraftSlot::of_the_guest, |user| DraftSlot::new(key, user, &subject))
        };
        let first = bot.as_ref().map(text_of).unwrap_or_else(|| Text {
            title: untrack(|| t_string!(i18n, workshop.first_title)).to_owned(),
            description: String::new(),
            code: starter,
        });
        let (text, unchanged) = (RwSignal::new(first.clone()), RwSignal::new(first));
        let compile_error = RwSignal::new(bot.as_ref().and_then(|bot| bot.compile_error.clone()));
        let stored = RwSignal::new(bot);
        let version = Memo::new(move |_| stored.read().as_ref().map_or(0, |bot| bot.version));
        let code = Memo::new(move |_| text.read().code.as_str().into());
        let document = Self {
            stored,
            id: Memo::new(move |_| stored.read().as_ref().map(|bot| bot.id)),
            version,
            code,
            is_changed: Memo::new(move |_| *text.read() != *unchanged.read()),
            compile_error,
            saved: Trigger::new(),
            editor: EditorHandle::new(code, workers, compile_error),
            title: NodeRef::new(),
            description: NodeRef::new(),
            text,
            notice: RwSignal::new(Notice::None),
            storage_failed: RwSignal::new(false),
            unchanged,
            base_version: StoredValue::new(version.get_untracked()),
            saves_again: StoredValue::new(false),
            slot: Held::new(),
            slot_for: Callback::new(slot_for),
            on_created,
        };
        Effect::new(move |_| document.editor.field.get().map(|_| untrack(|| document.open(heir))));
        // Another tab may have taken this one's slot over.
        on_window("pagehide", move |_| document.keep_draft());
        on_cleanup(move || document.keep_draft());
        document
    }

    /// `heir` is the viewer, if the guest's draft is to become theirs.
    fn open(self, heir: Option<UserId>) {
        self.start_slot();
        self.read_fields();
        if heir.and_then(|heir| self.inherit(heir)).is_some() {
            return self.start_saving();
        }
        // What was typed before the page woke up comes first. An old draft keeps for the next visit.
        let draft =
            self.slot.get().filter(|_| !self.is_changed.get()).and_then(|slot| slot.take_over());
        if let Some(draft) = draft.filter(|draft| draft.text != *self.unchanged.read()) {
            self.base_version.set_value(draft.base_version);
            self.write_fields(draft.text);
            self.notice.set(Notice::Restored);
        }
        self.keep_draft();
    }

    fn inherit(self, heir: UserId) -> Option<()> {
        Progress::take_from_the_guest(heir);
        let guests = DraftSlot::of_the_guest();
        self.write_fields(guests.take_over()?.text);
        self.keep_draft();
        if !self.storage_failed.get_untracked() {
            guests.clear();
        }
        Some(())
    }

    fn start_slot(self) {
        self.slot.get().inspect(|old| old.clear());
        self.slot.set(self.slot_for.run(self.id.get_untracked()));
    }

    pub(super) fn edited(self) {
        self.read_fields();
        self.keep_draft();
        if matches!(*self.notice.read_untracked(), Notice::Restored | Notice::Replaced(_)) {
            self.notice.set(Notice::None);
        }
    }

    fn read_fields(self) -> Option<()> {
        self.text.set(Text {
            title: self.title.get_untracked()?.value(),
            description: self.description.get_untracked()?.value(),
            code: self.editor.field.get_untracked()?.value(),
        });
        Some(())
    }

    fn write_fields(self, text: Text) -> Option<()> {
        self.title.get_untracked()?.set_value(&text.title);
        self.description.get_untracked()?.set_value(&text.description);
        self.editor.set_code(&text.code);
        self.read_fields()
    }

    fn keep_draft(self) {
        let Some(slot) = self.slot.get() else { return };
        let text = self.text.get_untracked();
        if text == *self.unchanged.read_untracked() {
            return slot.clear();
        }
        self.storage_failed.set(slot.keep(text, self.base_version.get_value()).is_none());
    }

    pub(super) fn discard_changes(self) {
        self.base_version.set_value(self.version.get_untracked());
        self.write_fields(self.unchanged.get_untracked());
        self.edited();
    }

    /// Puts other code in the editor, and offers to undo it.
    pub fn replace_code(self, code: &str) {
        let old = self.code.get_untracked();
        self.editor.set_code(code);
        self.edited();
        if old != self.code.get_untracked() {
            self.notice.set(Notice::Replaced(old));
        }
    }

    /// Whether the editor holds code that no version has.
    pub fn has_unsaved_code(self) -> bool {
        self.text.read().code != self.unchanged.read().code
    }

    /// Other code from a house bot, a lesson or a file. Work of the author's own goes only with their word.
    pub fn import_code(self, code: &str, question: &str) {
        let is_own_work = untrack(|| {
            self.has_unsaved_code() && !matches!(*self.notice.read(), Notice::Replaced(_))
        });
        if !is_own_work || window().confirm_with_message(question) == Ok(true) {
            self.replace_code(code);
        }
    }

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

/// As the fields give it back, so that a bot from the API does not open as changed.
fn text_of(bot: &Bot) -> Text {
    let (title, description) = (bot.title.clone(), as_in_a_field(&bot.description));
    Text { title, description, code: as_in_a_field(&bot.code) }
}

pub fn as_in_a_field(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
