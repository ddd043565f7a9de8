//! Changes to the current response's status and headers.

use axum::http::{HeaderName, StatusCode, header, request::Parts};
use leptos::prelude::{use_context, with_context};
use leptos_axum::ResponseOptions;

pub fn set_status(status: u16) {
    if let Some(response) = use_context::<ResponseOptions>()
        && let Ok(status) = StatusCode::from_u16(status)
    {
        response.set_status(status);
    }
}

pub fn set_header(name: HeaderName, value: &str) {
    if let Some(response) = use_context::<ResponseOptions>()
        && let Ok(value) = value.parse()
    {
        response.insert_header(name, value);
    }
}

pub fn redirect(path: &str) {
    if let Some(response) = use_context::<ResponseOptions>()
        && let Ok(path) = path.parse()
    {
        response.set_status(StatusCode::FOUND);
        response.insert_header(header::LOCATION, path);
    }
}

/// A form that is posted before its page has hydrated needs a page as its answer. Other callers get
/// JSON. The router removes their `Accept` header, which is how the two are told apart here.
pub fn redirect_a_form_to(path: &str) {
    let is_form = with_context(|request: &Parts| request.headers.contains_key(header::ACCEPT));
    if is_form == Some(true) {
        redirect(path);
    }
}
