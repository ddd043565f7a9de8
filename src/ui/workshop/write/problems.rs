//! What the compiler and the checker say of the code, as it is typed.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use kob_protocol::{BotKind, Failure};

use super::BotDocument;
use crate::ui::{
    browser::{Scoped, Task},
    components::FailureNote,
    prelude::*,
    workers::Workers,
};

/// A pause in typing, after which the code is checked.
const PAUSE_MS: f64 = 350.0;

#[derive(Clone, PartialEq)]
pub struct Problems {
    /// The code that they were found in. The editor may have moved on.
    pub code: Arc<str>,
    pub error: Option<Failure>,
    pub warnings: Vec<Failure>,
}

impl Problems {
    pub(super) fn of(
        code: Memo<Arc<str>>,
        kind: BotKind,
        first_error: Option<Failure>,
        workers: Workers,
    ) -> Memo<Self> {
        let found = RwSignal::new(Self {
            code: code.get_untracked(),
            error: first_error,
            warnings: Vec::new(),
        });
        let pause = Scoped::<Timeout>::new();
        let task = Task::new();
        let check = move || {
            task.start(async move {
                let code = code.get_untracked();
                let Ok(error) = workers.check(code.clone()).await else { return };
                let warnings = match error {
                    None => workers.warnings(code.clone()).await,
                    Some(_) => Vec::new(),
                };
                found.set(Self { code, error, warnings });
            })
        };
        Effect::new(move || {
            code.track();
            if kind != BotKind::Remote {
                pause.after(PAUSE_MS, check);
            }
        });
        Memo::new(move |_| found.get())
    }
}

#[component]
pub fn ProblemList(document: BotDocument) -> impl IntoView {
    let BotDocument { problems, editor, code, .. } = document;
    // Memos, so that a note is not rebuilt each time that the same problem is found.
    let error = Memo::new(move |_| problems.read().error.clone());
    let warnings = Memo::new(move |_| problems.read().warnings.clone());
    let on_jump = Callback::new(move |place| editor.go_to(place));
    let on_fix = Callback::new(move |fix| {
        if problems.read_untracked().code == code.get_untracked() {
            editor.apply_fix(&fix);
        }
    });
    let note =
        move |failure, is_warning| view! { <FailureNote failure on_jump on_fix is_warning /> };
    view! {
        <div class="problems">
            {move || error.get().map(|error| note(error, false))}
            {move || warnings.get().into_iter().map(|warning| note(warning, true)).collect_view()}
        </div>
    }
}
