//! The pages. The server renders them, and the page bundle hydrates them.

mod app;
mod browser;
mod canvas;
mod components;
mod live;
mod local;
mod pages;
mod replay;
mod shell;
mod steering;
mod viewer;
mod workers;
mod workshop;

#[cfg_attr(feature = "server", path = "response/server.rs")]
#[cfg_attr(not(feature = "server"), path = "response/browser.rs")]
mod response;

pub use app::App;
pub use shell::shell;

/// What nearly every component needs.
mod prelude {
    pub use leptos::prelude::*;

    pub use super::{components::Title, viewer::Viewer};
    pub use crate::i18n::{Locale, t, t_string, use_i18n};

    pub type I18n = leptos_i18n::I18nContext<Locale>;
}
