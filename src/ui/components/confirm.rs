use leptos::html;

use crate::ui::prelude::*;

/// A button that asks before it acts.
#[component]
pub fn Confirm(
    #[prop(into)] label: Signal<&'static str>,
    #[prop(into)] question: Signal<String>,
    #[prop(into)] on_confirm: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let dialog = NodeRef::<html::Dialog>::new();
    let close = move || dialog.get_untracked().inspect(|dialog| dialog.close());
    view! {
        <button class="btn btn-outline-danger" on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>
            {label}
        </button>
        <dialog class="panel" node_ref=dialog>
            <p>{question}</p>
            <div class="actions justify-content-end">
                <button class="btn btn-light" on:click=move |_| _ = close()>{t!(i18n, site.cancel)}</button>
                <button class="btn btn-danger" on:click=move |_| { close(); on_confirm.run(()); }>{label}</button>
            </div>
        </dialog>
    }
}
