//! The Leptos site: its pages, and the server functions that are also the HTTP API.
//!
//! It is compiled twice. With `ssr` it goes into the `kob` binary and renders pages. With `hydrate`
//! it goes into the page bundle, and takes those pages over in the browser.
#![recursion_limit = "256"]

// Defines the module `i18n`. build.rs makes it from locales/.
include!(concat!(env!("OUT_DIR"), "/i18n.rs"));

pub mod api;
#[cfg(feature = "ssr")]
pub mod http;
#[cfg(feature = "ssr")]
pub mod manual;
pub mod ui;
pub mod wording;
