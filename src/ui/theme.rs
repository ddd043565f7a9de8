//! Light or dark. It is the system's choice until the reader makes one, which a cookie keeps so that
//! the server can render it.

use wasm_bindgen::JsCast;

use super::{browser::media_matches, prelude::*, response};

const COOKIE: &str = "kob_theme";
const THEMES: [&str; 2] = ["light", "dark"];
const YEAR_SECONDS: u32 = 365 * 24 * 3600;

pub fn chosen_theme() -> Option<&'static str> {
    let chosen = response::cookie(COOKIE)?;
    THEMES.into_iter().find(|&theme| theme == chosen)
}

#[component]
pub fn ThemeSwitch() -> impl IntoView {
    let i18n = use_i18n();
    view! { <button class="nav-link theme-switch" aria-label=t!(i18n, site.theme) title=t!(i18n, site.theme) on:click=|_| _ = switch()></button> }
}

fn switch() -> Option<()> {
    let root = document().document_element()?;
    let is_dark = match root.get_attribute("data-theme") {
        Some(theme) => theme == "dark",
        None => media_matches("(prefers-color-scheme: dark)"),
    };
    let theme = THEMES[usize::from(!is_dark)];
    root.set_attribute("data-theme", theme).ok()?;
    let cookie = format!("{COOKIE}={theme}; Path=/; Max-Age={YEAR_SECONDS}; SameSite=Lax");
    document().unchecked_into::<web_sys::HtmlDocument>().set_cookie(&cookie).ok()
}
