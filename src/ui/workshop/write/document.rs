//! The bot being edited: what is in the fields, what is stored, and the draft between them.

use std::sync::Arc;

use kob_protocol::{Bot, BotId, ErrorCode, Failure, STARTER_CODE, SealKey, UserId};
use leptos::html;
use serde::{Deserialize, Serialize};

use super::{
    draft::{DraftSlot, Text},
    editor::EditorHandle,
};
use crate::ui::{
    browser::{Held, on_window},
    prelude::*,
    progress::Progress,
    workers::Workers,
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
    pub(super) unchanged: RwSignal<Text>,
    pub(super) base_version: StoredValue<i32>,
    /// Whether a save was asked for while one was out.
    pub(super) saves_again: StoredValue<bool>,
    pub(super) slot: Held<DraftSlot>,
    slot_for: Callback<Option<BotId>, DraftSlot>,
    pub(super) on_created: Callback<BotId>,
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
        if let Some(heir) = heir {
            self.inherit(heir);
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

    pub(super) fn start_slot(self) {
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

    pub(super) fn keep_draft(self) {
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
}

/// As the fields give it back, so that a bot from the API does not open as changed.
fn text_of(bot: &Bot) -> Text {
    let (title, description) = (bot.title.clone(), as_in_a_field(&bot.description));
    Text { title, description, code: as_in_a_field(&bot.code) }
}

pub fn as_in_a_field(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
