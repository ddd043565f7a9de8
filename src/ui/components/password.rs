use kob_protocol::PASSWORD_LENGTH;

use crate::ui::prelude::*;

#[component]
pub fn CurrentPassword(#[prop(into)] label: Signal<&'static str>) -> impl IntoView {
    view! {
        <label>
            {label}
            <input class="form-control" type="password" name="password" autocomplete="current-password" required />
        </label>
    }
}

/// The field `name`, and `confirm` to type it again.
#[component]
pub fn NewPassword(name: &'static str, #[prop(into)] label: Signal<&'static str>) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <label>
            {label}
            <input class="form-control" type="password" name=name autocomplete="new-password" required minlength=*PASSWORD_LENGTH.start() />
        </label>
        <label>
            {t!(i18n, site.password_again)}
            <input class="form-control" type="password" name="confirm" autocomplete="new-password" required />
        </label>
    }
}
