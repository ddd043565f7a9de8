use leptos::{html, task::spawn_local};

use crate::{
    api::bots::reference,
    protocol::{Failure, Place},
    ui::{
        browser::{Editor, Held, open_editor},
        components::textarea_html,
        prelude::*,
    },
    wording,
};

struct OpenEditor(Editor);

impl Drop for OpenEditor {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The form's `code` field. CodeMirror takes it over once it has loaded, and keeps it up to date.
/// `replacement` puts other code in, and `failure` is underlined.
#[component]
pub fn CodeEditor(
    code: String,
    field: NodeRef<html::Textarea>,
    replacement: RwSignal<Option<String>>,
    failure: RwSignal<Option<Failure>>,
) -> impl IntoView {
    let i18n = use_i18n();
    let editor = Held::<OpenEditor>::new();
    let is_open = Memo::new(move |_| field.read().is_some());
    let open = move || {
        if is_open.get() && editor.get().is_none() {
            editor.set(OpenEditor(open_editor(&field.get_untracked()?)));
        }
        editor.get()
    };

    Effect::new(move |_| {
        open()?.0.set_code(&replacement.get()?);
        Some(())
    });
    Effect::new(move |_| {
        let editor = open()?;
        match failure.get() {
            Some(Failure { problem, at: Some(Place { line, column }), .. }) => {
                editor.0.show_error(line, column, &wording::problem(i18n.get_locale(), &problem));
            }
            _ => editor.0.clear_error(),
        }
        Some(())
    });
    Effect::new(move |_| {
        let language = i18n.get_locale().to_string();
        open()?;
        spawn_local(async move {
            let entries =
                reference(language).await.ok().and_then(|all| serde_json::to_string(&all).ok());
            entries.zip(editor.get()).inspect(|(entries, editor)| editor.0.set_reference(entries));
        });
        Some(())
    });

    view! {
        <div class="editor">
            <textarea name="code" node_ref=field spellcheck="false" aria-label=move || t_string!(i18n, bots.code) inner_html=textarea_html(&code) />
        </div>
    }
}
