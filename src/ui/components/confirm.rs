use leptos::html;

use crate::ui::prelude::*;

/// A button that asks before it acts.
#[component]
pub fn Confirm(
    #[prop(into)] label: Signal<&'static str>,
    #[prop(into)] question: Signal<String>,
    #[prop(into)] on_confirm: Callback<()>,
    #[prop(default = true)] is_destructive: bool,
    /// Options that go with the question.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let i18n = use_i18n();
    let dialog = NodeRef::<html::Dialog>::new();
    let open = move |_| {
        if let Some(dialog) = dialog.get() {
            _ = dialog.show_modal();
        }
    };
    let close = move || {
        if let Some(dialog) = dialog.get_untracked() {
            dialog.close();
        }
    };
    let [open_class, confirm_class] = if is_destructive {
        ["btn btn-outline-danger", "btn btn-danger"]
    } else {
        ["btn btn-primary"; 2]
    };
    view! {
        <button class=open_class on:click=open>
            {label}
        </button>
        <dialog class="panel" node_ref=dialog>
            <p>{question}</p>
            {children.map(|options| options())}
            <div class="actions justify-content-end">
                <button class="btn btn-light" on:click=move |_| close()>{t!(i18n, site.cancel)}</button>
                <button class=confirm_class on:click=move |_| { close(); on_confirm.run(()); }>{label}</button>
            </div>
        </dialog>
    }
}
