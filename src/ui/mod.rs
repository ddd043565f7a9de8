//! The pages. The server renders them, and the page bundle hydrates them.

mod announcer;
mod app;
mod browser;
mod canvas;
mod components;
mod lessons;
mod live;
mod local;
mod pages;
mod parts;
mod phrase;
mod preferences;
mod replay;
#[cfg(feature = "ssr")]
mod shell;
mod steering;
mod viewer;
mod workers;
mod workshop;

#[cfg_attr(feature = "ssr", path = "response/server.rs")]
#[cfg_attr(not(feature = "ssr"), path = "response/browser.rs")]
mod response;

pub use app::App;
pub use lessons::{NEXT_LESSON, lesson_link};
pub use pages::embedded_game;
pub use parts::fetch_the_part_on_show;
#[cfg(feature = "ssr")]
pub use shell::{BAR_COLOUR, shell};

/// What nearly every component needs.
mod prelude {
    pub use leptos::prelude::*;

    pub(super) use super::phrase::t;
    pub use super::{components::Title, viewer::Viewer};
    pub use crate::i18n::{Locale, t_string, use_i18n};

    pub type I18n = leptos_i18n::I18nContext<Locale>;
}
#[cfg(feature = "ssr")]
pub use canvas::preview_png;
