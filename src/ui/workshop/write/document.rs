//! Joins the model of the document to the form's fields, the network and the page's life.

use std::sync::Arc;

use kob_protocol::{Bot, BotId, BotKind, Workbench};
use leptos::{html, task::spawn_local};

use super::{
    ThisBrowser,
    editor::EditorHandle,
    model::{BotFields, Drafts, Event, Opening, Request, Session, Status},
    problems::Problems,
    requests::send,
};
use crate::{
    api::bots::get_bot,
    ui::{
        browser::{Task, on_window},
        prelude::*,
        workers::Workers,
    },
};

/// The form's fields are not bound to signals, or hydration would wipe what was typed before it.
/// They are read on each edit, and written when the model changes their text.
#[derive(Clone, Copy)]
pub struct BotDocument {
    /// The bot as the server has it. `None` until the first save.
    pub stored: Memo<Option<Bot>>,
    pub id: Memo<Option<BotId>>,
    /// 0 until the first save.
    pub version: Memo<i32>,
    /// Every version from this one on is kept.
    pub oldest_version: Memo<i32>,
    pub code: Memo<Arc<str>>,
    /// A bot never changes its kind.
    pub kind: BotKind,
    /// Whether it has taken up its draft, which only a browser can do.
    pub is_open: RwSignal<bool>,
    pub editor: EditorHandle,
    pub(super) problems: Memo<Problems>,
    pub(super) session: RwSignal<Session<ThisBrowser>>,
    pub(super) title: NodeRef<html::Input>,
    pub(super) description: NodeRef<html::Textarea>,
}

impl BotDocument {
    /// `starter` is the code of a bot that is not saved yet.
    pub fn new(
        bench: &Workbench,
        starter: String,
        is_the_lessons_bot: bool,
        workers: Workers,
    ) -> Self {
        let document = Self::unopened(bench, starter, is_the_lessons_bot, workers);
        document.follow_the_page();
        document
    }

    /// It is never opened, so it reads no draft and leaves none.
    pub fn read_only(code: String, workers: Workers) -> Self {
        Self::unopened(&Workbench::of_a_guest(), code, false, workers)
    }

    fn unopened(
        bench: &Workbench,
        starter: String,
        is_the_lessons_bot: bool,
        workers: Workers,
    ) -> Self {
        let i18n = use_i18n();
        let title = untrack(|| t_string!(i18n, workshop.first_title)).to_owned();
        let kind = bench.bot.as_ref().map_or(BotKind::of(&starter), |bot| bot.kind);
        let opening = Opening {
            stored: bench.bot.clone(),
            starter: BotFields { title, description: String::new(), code: starter },
            is_the_lessons_bot,
            own_bots: bench.own_bots.iter().map(|bot| bot.id).collect(),
        };
        let drafts = Drafts::new(ThisBrowser, Viewer::get().id.get_untracked(), bench.draft_key);
        let session = RwSignal::new(Session::new(drafts, opening));
        let stored = Memo::new(move |_| session.read().document.stored.clone());
        let code = Memo::new(move |_| session.read().document.text.code.as_str().into());
        let stored_error = bench.bot.as_ref().and_then(|bot| bot.compile_error.clone());
        Self {
            stored,
            id: Memo::new(move |_| stored.read().as_ref().map(|bot| bot.id)),
            version: Memo::new(move |_| stored.read().as_ref().map_or(0, |bot| bot.version)),
            oldest_version: Memo::new(move |_| {
                stored.read().as_ref().map_or(1, |bot| bot.oldest_version)
            }),
            code,
            kind,
            is_open: RwSignal::new(false),
            editor: EditorHandle::new(),
            problems: Problems::of(code, kind, stored_error, workers),
            session,
            title: NodeRef::new(),
            description: NodeRef::new(),
        }
    }

    fn follow_the_page(self) {
        Effect::new(move || {
            self.editor.field.track();
            if let Some(typed) = self.read_fields() {
                self.change(|session| session.open(typed));
                self.is_open.set(true);
            }
        });
        let close = move || _ = self.session.try_update_untracked(Session::close);
        on_window("pagehide", move |_| close());
        on_cleanup(close);

        // Another tab may have saved the bot, or taken the draft while this one was in the history.
        let refresh = Task::new();
        for event in ["focus", "pageshow"] {
            on_window(event, move |_| {
                self.session.update(Session::reopen);
                let Some(id) = self.id.get_untracked() else { return };
                refresh.start(async move {
                    if let Ok(bot) = get_bot(id).await {
                        self.apply(Event::Refreshed(bot));
                    }
                });
            });
        }
    }

    pub fn apply(self, event: Event) {
        self.change(|session| session.apply(event));
    }

    pub(super) fn change(self, step: impl FnOnce(&mut Session<ThisBrowser>) -> Option<Request>) {
        let Some(request) = self.session.try_update(step) else { return };
        self.write_fields();
        if let Some(request) = request {
            // It goes on if the page is left. The draft notes it, so the next visit finds out the result.
            spawn_local(async move { self.apply(Event::Answered(send(request).await)) });
        }
    }

    pub(super) fn edited(self) {
        if let Some(typed) = self.read_fields() {
            self.apply(Event::Typed(typed));
        }
    }

    fn read_fields(self) -> Option<BotFields> {
        Some(BotFields {
            title: self.title.get_untracked()?.value(),
            description: self.description.get_untracked()?.value(),
            code: self.editor.field.get_untracked()?.value(),
        })
    }

    fn write_fields(self) -> Option<()> {
        let shown = self.read_fields()?;
        let text = self.text();
        if shown.title != text.title {
            self.title.get_untracked()?.set_value(&text.title);
        }
        if shown.description != text.description {
            self.description.get_untracked()?.set_value(&text.description);
        }
        if shown.code != text.code {
            match self.kind {
                BotKind::Rhai => self.editor.set_code(&text.code),
                _ => self.editor.field.get_untracked()?.set_value(&text.code),
            }
        }
        Some(())
    }

    pub(super) fn text(self) -> BotFields {
        self.session.read_untracked().document.text.clone()
    }

    /// Whether the editor holds code that no version has.
    pub fn has_unsaved_code(self) -> bool {
        self.session.read().document.has_unsaved_code()
    }

    pub fn adopt_guests_drafts(self) {
        self.change(Session::adopt_guests_drafts);
    }

    /// Puts other code in the editor, and offers to undo it.
    pub fn replace_code(self, code: &str) {
        self.apply(Event::Replace(BotFields { code: code.to_owned(), ..self.text() }));
    }

    /// Puts in code from a house bot, a lesson or a file. If that would replace the author's own
    /// unsaved work, it first asks `question`.
    pub fn import_code(self, code: &str, question: &str) {
        let is_own_work = self.session.with_untracked(|Session { document, .. }| {
            document.has_unsaved_code() && !matches!(document.status, Status::Replaced(_))
        });
        if !is_own_work || window().confirm_with_message(question) == Ok(true) {
            self.replace_code(code);
        }
    }
}
