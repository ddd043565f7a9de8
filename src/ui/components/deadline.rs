//! Showing a deadline, and asking for one. Both say whose clock is meant.

use gloo_timers::callback::Interval;
use js_sys::{Date, Intl, JSON, Reflect};
use kob_protocol::Timestamp;
use leptos::html;

use super::LocalTime;
use crate::ui::{browser::Scoped, prelude::*};

const MINUTE_MS: f64 = 60_000.0;
const DAY_MS: f64 = 86_400_000.0;

/// With the time that is left, if any is.
#[component]
pub fn Deadline(at: Timestamp) -> impl IntoView {
    let i18n = use_i18n();
    let minutes_left = RwSignal::new(0);
    let timer = Scoped::new();
    let exact = StoredValue::new(at.0.clone());
    let count = move || {
        minutes_left
            .set(((Date::parse(&exact.read_value()) - Date::now()) / MINUTE_MS).ceil() as i64)
    };
    Effect::new(move || {
        count();
        timer.set(Interval::new(10_000, count));
    });
    let left = move || {
        (minutes_left.get() > 0).then(|| {
            t_string!(i18n, site.time_left, time = duration_text(i18n, minutes_left.get()))
        })
    };
    view! { <LocalTime at />" "<span class="prompt">{left}</span> }
}

pub fn duration_text(i18n: I18n, minutes: i64) -> String {
    match minutes {
        ..120 => t_string!(i18n, site.minutes, minutes),
        120..2880 => t_string!(i18n, site.hours, hours = minutes / 60),
        _ => t_string!(i18n, site.days, days = minutes / 1440),
    }
}

/// A form's field `deadline`. It starts at `value` or else in `days_ahead`, once the browser can say
/// what the reader's zone is. Read it with [`with_offset`].
#[component]
pub fn DeadlineField(
    #[prop(into)] label: Signal<&'static str>,
    #[prop(optional)] value: Option<Timestamp>,
    #[prop(default = 1)] days_ahead: u32,
) -> impl IntoView {
    let i18n = use_i18n();
    let field = NodeRef::<html::Input>::new();
    let zone = RwSignal::new(None);
    Effect::new(move || {
        let Some(field) = field.get() else { return };
        zone.set(own_zone());
        if field.value().is_empty() {
            let ms = value
                .as_ref()
                .map_or(Date::now() + f64::from(days_ahead) * DAY_MS, |at| Date::parse(&at.0));
            field.set_value(&on_the_local_clock(ms));
        }
    });
    view! {
        <label>
            {label}
            <input class="form-control" type="datetime-local" name="deadline" required node_ref=field />
            <span class="prompt fw-normal">{move || zone.get().map(|zone| t_string!(i18n, site.in_zone, zone))}</span>
        </label>
    }
}

fn own_zone() -> Option<String> {
    let options = Intl::DateTimeFormat::new(&js_sys::Array::new(), &JSON::parse("{}").ok()?.into())
        .resolved_options();
    Reflect::get(&options, &"timeZone".into()).ok()?.as_string()
}

/// As a `datetime-local` field holds it.
fn on_the_local_clock(ms: f64) -> String {
    let local = ms - Date::new(&ms.into()).get_timezone_offset() * MINUTE_MS;
    let iso = String::from(Date::new(&local.into()).to_iso_string());
    iso.chars().take("2026-01-31T08:00".len()).collect()
}

/// A field's value as RFC 3339 writes it, with the offset that the reader's zone has on that day. If it
/// is no valid time, the server refuses it.
pub fn with_offset(local: &str) -> String {
    let ms = Date::parse(local);
    if ms.is_nan() {
        return local.to_owned();
    }
    let minutes = -Date::new(&ms.into()).get_timezone_offset() as i32;
    let sign = if minutes < 0 { '-' } else { '+' };
    format!(
        "{}:00{sign}{:02}:{:02}",
        on_the_local_clock(ms),
        minutes.abs() / 60,
        minutes.abs() % 60
    )
}
