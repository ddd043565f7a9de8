use leptos::prelude::*;
use leptos_meta::MetaTags;

use super::{App, preferences::chosen_theme};

/// The navigation bar's, which a phone gives to its own bars too.
pub const BAR_COLOUR: &str = "#16241c";

/// The document around the app. `asset` gives the hashed URL of an embedded file.
pub fn shell(asset: fn(&str) -> String, nonce: String, reload: bool) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html data-theme=chosen_theme()>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href=asset("favicon.svg") />
                <link rel="apple-touch-icon" href=asset("icon-192.png") />
                <link rel="manifest" href="/manifest.webmanifest" />
                <meta name="theme-color" content=BAR_COLOUR />
                <link rel="stylesheet" href=asset("style.css") />
                // Otherwise the download would start only once two scripts had come and run.
                <link rel="preload" href=asset("browser_bg.wasm") r#as="fetch" crossorigin="" />
                <link rel="modulepreload" href=asset("browser.js") />
                <link rel="modulepreload" href=asset("parts.js") />
                <script id="loader" nonce=nonce type="module" src=asset("loader.js") data-reload=reload></script>
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
