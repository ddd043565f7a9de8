//! CodeMirror, as the editor and as a view of the changes between two versions.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use kob_protocol::{Failure, Place};
use leptos::html;

use crate::{
    api::manual::reference,
    ui::{
        browser::{Editor, Held, Task, Widget, open_diff, open_editor},
        components::textarea_html,
        prelude::*,
        workers::Workers,
    },
    wording,
};

/// A pause in typing, after which the code is compiled.
const PAUSE_MS: f64 = 350.0;

struct Open<T: AsRef<Widget>>(T);

impl<T: AsRef<Widget>> Drop for Open<T> {
    fn drop(&mut self) {
        self.0.as_ref().close();
    }
}

/// The form's `code` field. CodeMirror takes it over once it has loaded, and keeps it up to date.
#[derive(Clone, Copy)]
pub struct EditorHandle {
    pub(super) field: NodeRef<html::Textarea>,
    editor: Held<Open<Editor>>,
}

impl EditorHandle {
    /// Keeps `compile_error` up to date with `code`.
    pub(super) fn new(
        code: Memo<Arc<str>>,
        workers: Workers,
        compile_error: RwSignal<Option<Failure>>,
    ) -> Self {
        let (pause, check) = (Held::<Timeout>::new(), Task::new());
        let compile = move || {
            check.start(async move {
                let checked = code.get_untracked();
                let verdict = workers.check(checked.clone()).await;
                if let (Ok(failure), true) = (verdict, checked == code.get_untracked()) {
                    compile_error.set(failure);
                }
            })
        };
        Effect::new(move || {
            code.track();
            pause.after(PAUSE_MS, compile);
        });
        Self { field: NodeRef::new(), editor: Held::new() }
    }

    fn with(self, action: impl FnOnce(&Editor)) {
        if let (None, Some(field)) = (self.editor.get(), self.field.get_untracked()) {
            self.editor.set(Open(open_editor(&field)));
        }
        if let Some(open) = self.editor.get() {
            action(&open.0);
        }
    }

    pub(super) fn set_code(self, code: &str) {
        self.with(|editor| editor.set_code(code));
    }

    pub fn go_to(self, Place { line, column }: Place) {
        self.with(|editor| editor.go_to(line, column));
    }
}

/// `failure` is underlined.
#[component]
pub fn CodeEditor(
    handle: EditorHandle,
    code: String,
    #[prop(into)] failure: Signal<Option<Failure>>,
) -> impl IntoView {
    let (i18n, field, fetch) = (use_i18n(), handle.field, Task::new());
    Effect::new(move || {
        field.track();
        match failure.get() {
            Some(Failure { problem, at: Some(Place { line, column }), .. }) => {
                let message = wording::problem(i18n.get_locale(), &problem);
                handle.with(|editor| editor.show_error(line, column, &message));
            }
            _ => handle.with(Editor::clear_error),
        }
    });
    Effect::new(move || {
        let language = i18n.get_locale().to_string();
        fetch.start(async move {
            let entries = reference(language).await.ok();
            let json = entries.and_then(|all| serde_json::to_string(&all).ok());
            json.inspect(|json| handle.with(|editor| editor.set_reference(json)));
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
    let (i18n, frame, view) = (use_i18n(), NodeRef::<html::Div>::new(), Held::new());
    let before = Arc::<str>::from(super::as_in_a_field(&before));
    let is_same = Memo::new({
        let before = before.clone();
        move |_| after.get() == before
    });
    Effect::new(move || match frame.get().filter(|_| !is_same.get()) {
        Some(frame) => {
            let phrase = t_string!(i18n, workshop.unchanged_lines);
            view.set(Open(open_diff(&frame, &before, &after.read(), phrase)));
        }
        None => view.release(),
    });
    view! {
        <p class="prompt" hidden=move || !is_same.get()>{t!(i18n, workshop.same_code)}</p>
        <div class="diff" data-name=t!(i18n, workshop.its_changes) node_ref=frame></div>
    }
}
