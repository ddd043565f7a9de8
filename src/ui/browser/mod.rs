//! Small helpers over the browser. Call them from effects and event handlers: the server has none
//! of this.

mod clock;
mod events;
mod glue;
mod scoped;
mod task;

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlInputElement, Storage};

pub use self::{clock::*, events::*, glue::*, scoped::*, task::*};

/// 53 random bits, from `Math.random`, so not fit for secrets.
pub fn random_bits() -> u64 {
    (js_sys::Math::random() * 2f64.powi(53)) as u64
}

/// `None` if the browser forbids storage.
pub fn local_storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Each tab has its own, which outlasts a reload.
pub fn session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn storage_keys() -> impl Iterator<Item = String> {
    local_storage().into_iter().flat_map(|storage| {
        (0..storage.length().unwrap_or(0)).filter_map(move |index| storage.key(index).ok()?)
    })
}

/// Returns whether it worked. The clipboard API is missing on plain HTTP, which is what a classroom has.
pub fn copy_from(field: &HtmlInputElement) -> bool {
    field.select();
    document().unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true)
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|media| media.matches())
}

pub fn prefers_reduced_motion() -> bool {
    media_matches("(prefers-reduced-motion: reduce)")
}

/// A function that goes to a path on this site. Unlike the router's own, it is `Copy`.
pub fn use_go_to() -> impl Fn(&str) + Copy + Send + Sync + 'static {
    let navigate = StoredValue::new(use_navigate());
    move |path| navigate.with_value(|navigate| navigate(path, Default::default()))
}
