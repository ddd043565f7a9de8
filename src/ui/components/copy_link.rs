use leptos::html;

use crate::ui::{browser::copy_from, prelude::*};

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
    let copy = move |_| is_copied.set(field.get().is_some_and(|field| copy_from(&field)));
    view! {
        <div class="input-group mb-3">
            <input class="form-control" readonly node_ref=field prop:value=text aria-label=label />
            <button type="button" class="btn btn-primary" on:click=copy>
                {move || if is_copied.get() { t_string!(i18n, play.copied) } else { t_string!(i18n, play.copy) }}
            </button>
        </div>
    }
}
