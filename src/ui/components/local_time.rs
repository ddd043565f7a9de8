use js_sys::{Date, JSON};
use kob_protocol::Timestamp;

use crate::ui::prelude::*;

const STYLE: &str = r#"{"year": "numeric", "month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit", "timeZoneName": "short"}"#;

/// A time in the reader's zone, which it names. The server does not know that, so until hydration it is in UTC.
#[component]
pub fn LocalTime(at: Timestamp) -> impl IntoView {
    let i18n = use_i18n();
    let Timestamp(at) = at;
    let text = RwSignal::new(format!("{} UTC", at.get(..16).unwrap_or_default().replace('T', " ")));
    let exact = at.clone();
    Effect::new(move || {
        let style = JSON::parse(STYLE).unwrap_or_default();
        let language = i18n.get_locale().to_string();
        text.set(Date::new(&exact.as_str().into()).to_locale_string(&language, &style).into());
    });
    view! { <time datetime=at>{text}</time> }
}
