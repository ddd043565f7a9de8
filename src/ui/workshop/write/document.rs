//! The bot being edited: what is in the fields, what is stored, and the draft between them.

use std::sync::Arc;

use kob_protocol::{Bot, BotId, ErrorCode, Failure, STARTER_CODE, SealKey, UserId};
use leptos::html;
use serde::{Deserialize, Serialize};

use super::{
    draft::{BotFields, DraftSlot},
    editor::EditorHandle,
};
use crate::ui::{
    browser::{Scoped, on_window},
    prelude::*,
    progress::LessonProgress,
    workers::Workers,
};

#[derive(Clone, PartialEq)]
pub enum SaveStatus {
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
pub enum StartingPoint {
    Usual,
    Lesson { starter: String, brings_the_guests_bot: bool },
}

/// The form's fields are not bound to signals, or hydration would wipe what was typed before it.
/// They are read into `text` on each edit.
#[derive(Clone, Copy)]
pub struct BotDocument {
    /// The bot as the server has it. `None` until the first save.
    pub stored: RwSignal<Option<Bot>>,
    pub id: Memo<Option<BotId>>,
    /// 0 until the first save.
    pub version: Memo<i32>,
    /// Every version from this one on is kept.
    pub oldest_version: Memo<i32>,
    pub code: Memo<Arc<str>>,
    pub is_changed: Memo<bool>,
    pub compile_error: RwSignal<Option<Failure>>,
    /// Fires on each save that succeeds.
    pub saved: Trigger,
    pub editor: EditorHandle,
    pub(super) title: NodeRef<html::Input>,
    pub(super) description: NodeRef<html::Textarea>,
    pub(super) text: RwSignal<BotFields>,
    pub(super) status: RwSignal<SaveStatus>,
    pub(super) storage_failed: RwSignal<bool>,
    /// What the fields held when the bot was opened or last saved.
    pub(super) unchanged: RwSignal<BotFields>,
    /// The version that the changes were made to.
    pub(super) base_version: StoredValue<i32>,
    /// Whether a save was asked for while another was in flight.
    pub(super) is_save_queued: StoredValue<bool>,
    pub(super) slot: Scoped<DraftSlot>,
    slot_for: Callback<Option<BotId>, DraftSlot>,
    pub(super) on_created: Callback<BotId>,
}

impl BotDocument {
    pub fn new(
        bot: Option<Bot>,
        starting_point: StartingPoint,
        key: SealKey,
        workers: Workers,
        on_created: Callback<BotId>,
    ) -> Self {
        let i18n = use_i18n();
        let user = Viewer::get().id.get_untracked();
        let (starter, unsaved_subject, new_owner) = match starting_point {
            StartingPoint::Usual => (STARTER_CODE.to_owned(), "new", None),
            StartingPoint::Lesson { starter, brings_the_guests_bot } => {
                (starter, "lessons", user.filter(|_| brings_the_guests_bot))
            }
        };
        let slot_for = move |bot: Option<BotId>| {
            let subject = bot.map_or(unsaved_subject.to_owned(), |bot| bot.to_string());
            user.map_or_else(DraftSlot::of_the_guest, |user| DraftSlot::new(key, user, &subject))
        };
        let first = bot.as_ref().map(fields_of).unwrap_or_else(|| BotFields {
            title: untrack(|| t_string!(i18n, workshop.first_title)).to_owned(),
            description: String::new(),
            code: starter,
        });
        let text = RwSignal::new(first.clone());
        let unchanged = RwSignal::new(first);
        let compile_error = RwSignal::new(bot.as_ref().and_then(|bot| bot.compile_error.clone()));
        let stored = RwSignal::new(bot);
        let version = Memo::new(move |_| stored.read().as_ref().map_or(0, |bot| bot.version));
        let code = Memo::new(move |_| text.read().code.as_str().into());
        let document = Self {
            stored,
            id: Memo::new(move |_| stored.read().as_ref().map(|bot| bot.id)),
            version,
            oldest_version: Memo::new(move |_| {
                stored.read().as_ref().map_or(1, |bot| bot.oldest_version)
            }),
            code,
            is_changed: Memo::new(move |_| *text.read() != *unchanged.read()),
            compile_error,
            saved: Trigger::new(),
            editor: EditorHandle::new(code, workers, compile_error),
            title: NodeRef::new(),
            description: NodeRef::new(),
            text,
            status: RwSignal::new(SaveStatus::None),
            storage_failed: RwSignal::new(false),
            unchanged,
            base_version: StoredValue::new(version.get_untracked()),
            is_save_queued: StoredValue::new(false),
            slot: Scoped::new(),
            slot_for: Callback::new(slot_for),
            on_created,
        };
        Effect::new(move || {
            let is_mounted = document.editor.field.get().is_some();
            if is_mounted {
                untrack(|| document.open(new_owner));
            }
        });
        // Another tab may have taken this one's slot over.
        on_window("pagehide", move |_| document.store_draft());
        on_cleanup(move || document.store_draft());
        document
    }

    /// `new_owner` is the viewer, if the guest's draft is to become theirs.
    fn open(self, new_owner: Option<UserId>) {
        self.start_slot();
        self.read_fields();
        if let Some(new_owner) = new_owner {
            self.adopt_guest_draft(new_owner);
            self.start_saving();
            return;
        }
        // What was typed before hydration comes first. An old draft then stays for the next visit.
        if !self.is_changed.get()
            && let Some(slot) = self.slot.get()
            && let Some(draft) = slot.take_over()
            && draft.text != *self.unchanged.read()
        {
            self.base_version.set_value(draft.base_version);
            self.write_fields(draft.text);
            self.status.set(SaveStatus::Restored);
        }
        self.store_draft();
    }

    fn adopt_guest_draft(self, new_owner: UserId) -> Option<()> {
        LessonProgress::take_from_the_guest(new_owner);
        let guest_slot = DraftSlot::of_the_guest();
        let draft = guest_slot.take_over()?;
        self.write_fields(draft.text);
        self.store_draft();
        if !self.storage_failed.get_untracked() {
            guest_slot.clear();
        }
        Some(())
    }

    /// A slot's name holds the bot's id, so a new bot needs another slot after its first save.
    pub(super) fn start_slot(self) {
        if let Some(old) = self.slot.get() {
            old.clear();
        }
        self.slot.set(self.slot_for.run(self.id.get_untracked()));
    }

    pub(super) fn edited(self) {
        self.read_fields();
        self.store_draft();
        if matches!(*self.status.read_untracked(), SaveStatus::Restored | SaveStatus::Replaced(_)) {
            self.status.set(SaveStatus::None);
        }
    }

    fn read_fields(self) -> Option<()> {
        self.text.set(BotFields {
            title: self.title.get_untracked()?.value(),
            description: self.description.get_untracked()?.value(),
            code: self.editor.field.get_untracked()?.value(),
        });
        Some(())
    }

    fn write_fields(self, text: BotFields) -> Option<()> {
        self.title.get_untracked()?.set_value(&text.title);
        self.description.get_untracked()?.set_value(&text.description);
        self.editor.set_code(&text.code);
        self.read_fields()
    }

    pub(super) fn store_draft(self) {
        let Some(slot) = self.slot.get() else { return };
        let text = self.text.get_untracked();
        if text == *self.unchanged.read_untracked() {
            slot.clear();
            return;
        }
        let stored = slot.store(text, self.base_version.get_value());
        self.storage_failed.set(stored.is_none());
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
            self.status.set(SaveStatus::Replaced(old));
        }
    }

    /// Whether the editor holds code that no version has.
    pub fn has_unsaved_code(self) -> bool {
        self.text.read().code != self.unchanged.read().code
    }

    /// Puts in code from a house bot, a lesson or a file. If that would replace the author's own
    /// unsaved work, it first asks `question`.
    pub fn import_code(self, code: &str, question: &str) {
        let is_own_work = untrack(|| {
            self.has_unsaved_code() && !matches!(*self.status.read(), SaveStatus::Replaced(_))
        });
        if !is_own_work || window().confirm_with_message(question) == Ok(true) {
            self.replace_code(code);
        }
    }
}

/// As the fields give it back, so that a bot from the API does not open as changed.
fn fields_of(bot: &Bot) -> BotFields {
    let title = bot.title.clone();
    let description = normalise_newlines(&bot.description);
    BotFields { title, description, code: normalise_newlines(&bot.code) }
}

/// A `<textarea>` gives every line end back as `\n`.
pub fn normalise_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
