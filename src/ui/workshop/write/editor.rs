//! CodeMirror, as the editor and as a view of the changes between two versions.

use std::sync::Arc;

use kob_protocol::{BotKind, CodeLocation, Failure, Fix, LineOps};
use leptos::html;
use serde::Serialize;

use super::BotDocument;
use crate::{
    api::manual::reference,
    ui::{
        browser::{Editor, Scoped, Task, Widget, open_diff, open_editor},
        components::{ModuleFacts, textarea_html},
        prelude::*,
    },
    wording,
};

struct CloseOnDrop<T: AsRef<Widget>>(T);

impl<T: AsRef<Widget>> Drop for CloseOnDrop<T> {
    fn drop(&mut self) {
        self.0.as_ref().close();
    }
}

/// The form's `code` field. CodeMirror takes it over once it has loaded, and keeps it up to date.
#[derive(Clone, Copy)]
pub struct EditorHandle {
    pub(super) field: NodeRef<html::Textarea>,
    editor: Scoped<CloseOnDrop<Editor>>,
    /// The last that was gone to, for code that is shown without an editor.
    pub sought_line: RwSignal<Option<u32>>,
}

impl EditorHandle {
    pub(super) fn new() -> Self {
        Self { field: NodeRef::new(), editor: Scoped::new(), sought_line: RwSignal::new(None) }
    }

    /// Opens the editor if it is not open yet.
    fn with_editor(self, action: impl FnOnce(&Editor)) {
        if self.editor.get().is_none()
            && let Some(field) = self.field.get_untracked()
        {
            self.editor.set(CloseOnDrop(open_editor(&field)));
        }
        if let Some(open) = self.editor.get() {
            action(&open.0);
        }
    }

    pub(super) fn set_code(self, code: &str) {
        self.with_editor(|editor| editor.set_code(code));
    }

    pub fn apply_fix(self, fix: &Fix) {
        if let Ok(json) = serde_json::to_string(fix) {
            self.with_editor(|editor| editor.apply_fix(&json));
        }
    }

    pub fn show_heat(self, lines: &[LineOps]) {
        if let Ok(json) = serde_json::to_string(lines) {
            self.with_editor(|editor| editor.show_heat(&json));
        }
    }

    pub fn go_to(self, CodeLocation { line, column }: CodeLocation) {
        self.sought_line.set(Some(line));
        self.with_editor(|editor| editor.go_to(line, column));
    }
}

/// A `Problem` of web/problems.ts.
#[derive(Serialize)]
struct Underline {
    at: CodeLocation,
    message: String,
    severity: &'static str,
    fix: Option<Box<Fix>>,
}

/// It underlines the document's problems, and `run_failure`.
#[component]
pub fn CodeEditor(document: BotDocument, run_failure: Memo<Option<Failure>>) -> impl IntoView {
    let i18n = use_i18n();
    let handle = document.editor;
    let field = handle.field;
    let code = document.text().code;
    let fetch = Task::new();
    Effect::new(move || {
        field.track();
        let problems = document.problems.get();
        let error = problems.error.or(run_failure.get());
        // Until the next check, CodeMirror moves the old underlines along with the text.
        if problems.code != document.code.get_untracked() {
            return handle.with_editor(|_| ());
        }
        let place = error.as_ref().and_then(|error| error.at);
        let warnings = problems.warnings.into_iter().filter(|warning| warning.at != place);
        let all = error
            .map(|error| ("error", error))
            .into_iter()
            .chain(warnings.map(|warning| ("warning", warning)));
        let underlines = all.filter_map(|(severity, Failure { problem, at, fix, .. })| {
            Some(Underline {
                at: at?,
                message: wording::problem(i18n.get_locale(), &problem),
                severity,
                fix,
            })
        });
        let json = serde_json::to_string(&underlines.collect::<Vec<_>>()).unwrap_or_default();
        handle.with_editor(|editor| editor.show_problems(&json, t_string!(i18n, problem.fix)));
    });
    Effect::new(move || {
        let language = i18n.get_locale().to_string();
        fetch.start(async move {
            let Ok(entries) = reference(language).await else { return };
            if let Ok(json) = serde_json::to_string(&entries) {
                handle.with_editor(|editor| editor.set_reference(&json));
            }
        });
    });

    view! {
        <div class="editor">
            <textarea name="code" node_ref=field spellcheck="false" aria-label=t!(i18n, bots.code) inner_html=textarea_html(&code) />
            <p class="way-out">{t!(i18n, workshop.leave_editor)}</p>
        </div>
    }
}

/// The lines that were removed from `before`, and added in `after`. Modules have none, and are only named.
#[component]
pub fn Diff(before: String, #[prop(into)] after: Signal<Arc<str>>) -> impl IntoView {
    if BotKind::of(&before) == BotKind::Wasm
        || BotKind::of(&after.read_untracked()) == BotKind::Wasm
    {
        let facts = |code: &str| code.parse().ok().map(|module| view! { <ModuleFacts module /> });
        return view! { {facts(&before).map(|facts| view! { {facts}<p aria-hidden="true">"↓"</p> })}{move || facts(&after.read())} }.into_any();
    }
    let i18n = use_i18n();
    let frame = NodeRef::<html::Div>::new();
    let view = Scoped::new();
    let before = Arc::<str>::from(super::normalise_newlines(&before));
    let is_same = Memo::new({
        let before = before.clone();
        move |_| after.get() == before
    });
    Effect::new(move || match frame.get().filter(|_| !is_same.get()) {
        Some(frame) => {
            let phrase = t_string!(i18n, workshop.unchanged_lines);
            view.set(CloseOnDrop(open_diff(&frame, &before, &after.read(), phrase)));
        }
        None => view.release(),
    });
    view! {
        <p class="prompt" hidden=move || !is_same.get()>{t!(i18n, workshop.same_code)}</p>
        <div class="diff" data-name=t!(i18n, workshop.its_changes) node_ref=frame></div>
    }
    .into_any()
}
