use leptos::html;
use wasm_bindgen::JsCast;

use crate::ui::prelude::*;

/// A page of this site, as a whole URL to pass on.
#[component]
pub fn CopyLink(path: String) -> impl IntoView {
    let i18n = use_i18n();
    let url = RwSignal::new(String::new());
    Effect::new(move || {
        if let Ok(origin) = window().location().origin() {
            url.set(origin + path.as_str());
        }
    });
    view! { <CopyField text=url label=t!(i18n, play.link) /> }
}

#[component]
pub fn CopyField(
    #[prop(into)] text: Signal<String>,
    #[prop(into)] label: Signal<&'static str>,
) -> impl IntoView {
    let i18n = use_i18n();
    let field = NodeRef::<html::Input>::new();
    let is_copied = RwSignal::new(false);
    // The clipboard API is missing on plain HTTP, which is what a classroom has.
    let copy = move |_| {
        if let Some(field) = field.get() {
            field.select();
        }
        let copied = document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy");
        is_copied.set(copied == Ok(true));
    };
    view! {
        <div class="input-group mb-3">
            <input class="form-control" readonly node_ref=field prop:value=text aria-label=label />
            <button type="button" class="btn btn-primary" on:click=copy>
                {move || if is_copied.get() { t_string!(i18n, play.copied) } else { t_string!(i18n, play.copy) }}
            </button>
        </div>
    }
}
