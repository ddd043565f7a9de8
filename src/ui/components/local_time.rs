use js_sys::{Date, JSON};
use kob_protocol::Timestamp;

use crate::ui::prelude::*;

/// A time in the reader's zone. The server does not know that, so until hydration it is in UTC.
#[component]
pub fn LocalTime(at: Timestamp) -> impl IntoView {
    let i18n = use_i18n();
    let Timestamp(at) = at;
    let text = RwSignal::new(format!("{} UTC", at.get(..16).unwrap_or_default().replace('T', " ")));
    let exact = at.clone();
    Effect::new(move || {
        let style =
            JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
        let language = i18n.get_locale().to_string();
        text.set(Date::new(&exact.as_str().into()).to_locale_string(&language, &style).into());
    });
    view! { <time datetime=at>{text}</time> }
}
