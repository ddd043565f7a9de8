//! CodeMirror, as the editor and as a view of the changes between two versions.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use kob_protocol::{CodeLocation, Failure};
use leptos::html;

use crate::{
    api::manual::reference,
    ui::{
        browser::{Editor, Scoped, Task, Widget, open_diff, open_editor},
        components::textarea_html,
        prelude::*,
        workers::Workers,
    },
    wording,
};

/// A pause in typing, after which the code is compiled.
const PAUSE_MS: f64 = 350.0;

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
}

impl EditorHandle {
    /// Keeps `compile_error` up to date with `code`.
    pub(super) fn new(
        code: Memo<Arc<str>>,
        workers: Workers,
        compile_error: RwSignal<Option<Failure>>,
    ) -> Self {
        let pause = Scoped::<Timeout>::new();
        let check = Task::new();
        let compile = move || {
            check.start(async move {
                let checked = code.get_untracked();
                let verdict = workers.check(checked.clone()).await;
                if let Ok(failure) = verdict
                    && checked == code.get_untracked()
                {
                    compile_error.set(failure);
                }
            })
        };
        Effect::new(move || {
            code.track();
            pause.after(PAUSE_MS, compile);
        });
        Self { field: NodeRef::new(), editor: Scoped::new() }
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

    pub fn go_to(self, CodeLocation { line, column }: CodeLocation) {
        self.with_editor(|editor| editor.go_to(line, column));
    }
}

/// `failure` is underlined.
#[component]
pub fn CodeEditor(
    handle: EditorHandle,
    code: String,
    #[prop(into)] failure: Signal<Option<Failure>>,
) -> impl IntoView {
    let i18n = use_i18n();
    let field = handle.field;
    let fetch = Task::new();
    Effect::new(move || {
        field.track();
        match failure.get() {
            Some(Failure { problem, at: Some(CodeLocation { line, column }), .. }) => {
                let message = wording::problem(i18n.get_locale(), &problem);
                handle.with_editor(|editor| editor.show_error(line, column, &message));
            }
            _ => handle.with_editor(Editor::clear_error),
        }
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

/// The lines that were removed from `before`, and added in `after`.
#[component]
pub fn Diff(before: String, #[prop(into)] after: Signal<Arc<str>>) -> impl IntoView {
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
}
