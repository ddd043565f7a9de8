//! What stands in for data that is on its way, could not be had, or is not there.

use kob_protocol::ErrorCode;

use crate::{ui::prelude::*, wording};

#[component]
pub fn Loading() -> impl IntoView {
    let i18n = use_i18n();
    view! { <p class="loading" role="status">{t!(i18n, site.loading)}</p> }
}

#[component]
pub fn Empty(#[prop(into)] text: Signal<&'static str>) -> impl IntoView {
    view! { <p class="empty">{text}</p> }
}

#[component]
pub fn ErrorNote(code: ErrorCode) -> impl IntoView {
    let i18n = use_i18n();
    view! { <p class="alert alert-danger" role="alert">{move || wording::error(i18n.get_locale(), code)}</p> }
}

/// An error that may be temporary. Without `on_retry`, trying again loads the whole page.
#[component]
pub fn Failed(code: ErrorCode, #[prop(optional)] on_retry: Option<Callback<()>>) -> impl IntoView {
    let i18n = use_i18n();
    let retry = move |_| match on_retry {
        Some(retry) => retry.run(()),
        None => _ = window().location().reload(),
    };
    view! {
        <div class="failed">
            <ErrorNote code />
            <button type="button" class="btn btn-light" on:click=retry>{t!(i18n, site.try_again)}</button>
        </div>
    }
}
