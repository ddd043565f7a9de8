use leptos::html;
use wasm_bindgen::JsCast;

use crate::ui::prelude::*;

/// A page of this site, as a whole address to pass on.
#[component]
pub fn CopyLink(path: String) -> impl IntoView {
    let (i18n, address) = (use_i18n(), RwSignal::new(String::new()));
    Effect::new(move |_| {
        window().location().origin().map(|origin| address.set(origin + path.as_str()))
    });
    view! { <CopyField text=address label=t!(i18n, play.link) /> }
}

#[component]
pub fn CopyField(
    #[prop(into)] text: Signal<String>,
    #[prop(into)] label: Signal<&'static str>,
) -> impl IntoView {
    let (i18n, field, is_copied) =
        (use_i18n(), NodeRef::<html::Input>::new(), RwSignal::new(false));
    // The clipboard API is missing on plain HTTP, which is what a classroom has.
    let copy = move |_| {
        field.get().inspect(|field| field.select());
        is_copied.set(
            document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy") == Ok(true),
        );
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
