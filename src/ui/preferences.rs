//! The language and the theme. Each is the browser's until the reader chooses, and a cookie then
//! keeps the choice, so that the server can render it.

use leptos_i18n::context::init_i18n_context;
use wasm_bindgen::JsCast;

use super::{browser::media_matches, prelude::*, response};

const LANGUAGE_COOKIE: &str = "i18n_pref_locale";
const THEME_COOKIE: &str = "kob_theme";
const YEAR_SECONDS: u32 = 365 * 24 * 3600;

/// leptos_i18n can keep the cookie itself, but writes it unasked, and adds a parser of dates to the
/// page bundle.
pub fn provide_language() {
    // leptos_i18n starts an effect, which on the server panics if the request has ended first. So it
    // gets an owner of its own, which the server pauses.
    let effects = Owner::new();
    let i18n = effects.with(init_i18n_context::<Locale>);
    if cfg!(feature = "ssr") {
        effects.pause();
    }
    if let Some(chosen) = response::cookie(LANGUAGE_COOKIE).and_then(|code| code.parse().ok()) {
        i18n.set_locale_untracked(chosen);
    }
    provide_context(i18n);
    on_cleanup(move || drop(effects));
}

pub fn choose_language(i18n: I18n, language: Locale) {
    i18n.set_locale(language);
    remember(LANGUAGE_COOKIE, language.as_ref());
}

#[cfg(feature = "ssr")]
pub fn chosen_theme() -> Option<&'static str> {
    let chosen = response::cookie(THEME_COOKIE)?;
    ["light", "dark"].into_iter().find(|&theme| theme == chosen)
}

pub fn switch_theme() -> Option<()> {
    let root = document().document_element()?;
    let is_dark = match root.get_attribute("data-theme") {
        Some(theme) => theme == "dark",
        None => media_matches("(prefers-color-scheme: dark)"),
    };
    let theme = if is_dark { "light" } else { "dark" };
    remember(THEME_COOKIE, theme);
    root.set_attribute("data-theme", theme).ok()
}

fn remember(name: &str, value: &str) {
    let cookie = format!("{name}={value}; Path=/; Max-Age={YEAR_SECONDS}; SameSite=Lax");
    _ = document().unchecked_into::<web_sys::HtmlDocument>().set_cookie(&cookie);
}
