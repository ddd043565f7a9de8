use leptos::html;

use crate::ui::prelude::*;

/// A button that asks before it acts.
#[component]
pub fn Confirm(
    #[prop(into)] label: Signal<&'static str>,
    #[prop(into)] question: Signal<String>,
    #[prop(into)] on_confirm: Callback<()>,
    #[prop(default = true)] destroys: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let dialog = NodeRef::<html::Dialog>::new();
    let close = move || dialog.get_untracked().inspect(|dialog| dialog.close());
    let [asks, acts] = if destroys {
        ["btn btn-outline-danger", "btn btn-danger"]
    } else {
        ["btn btn-primary"; 2]
    };
    view! {
        <button class=asks on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>
            {label}
        </button>
        <dialog class="panel" node_ref=dialog>
            <p>{question}</p>
            <div class="actions justify-content-end">
                <button class="btn btn-light" on:click=move |_| _ = close()>{t!(i18n, site.cancel)}</button>
                <button class=acts on:click=move |_| { close(); on_confirm.run(()); }>{label}</button>
            </div>
        </dialog>
    }
}
