use leptos::html;
use wasm_bindgen::JsCast;

use crate::ui::prelude::*;

/// A page of this site, as a whole address to pass on.
#[component]
pub fn CopyLink(path: String) -> impl IntoView {
    let (i18n, field, is_copied) =
        (use_i18n(), NodeRef::<html::Input>::new(), RwSignal::new(false));
    Effect::new(move |_| {
        field.get()?.set_value(&(window().location().origin().ok()? + path.as_str()));
        Some(())
    });
    // The clipboard API is missing on plain HTTP, which is what a classroom has.
    let copy = move |_| {
        field.get().inspect(|field| field.select());
        is_copied.set(
            document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy") == Ok(true),
        );
    };
    view! {
        <div class="input-group mb-3">
            <input class="form-control" readonly node_ref=field aria-label=move || t_string!(i18n, play.link) />
            <button class="btn btn-primary" on:click=copy>
                {move || if is_copied.get() { t_string!(i18n, play.copied) } else { t_string!(i18n, play.copy) }}
            </button>
        </div>
    }
}
