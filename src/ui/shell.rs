use axum::http::request::Parts;
use kob_protocol::GameId;
use kob_server::access::Visibility;
use leptos::prelude::*;
use leptos_meta::MetaTags;

use super::{App, canvas::PREVIEW_SIZE, preferences::chosen_theme};
use crate::http::{self, RequestContext};

/// The navigation bar's, which a phone gives to its own bars too.
pub const BAR_COLOUR: &str = "#16241c";

/// What a chat app or a social site shows for a link to a game of a public site.
fn link_preview() -> Option<impl IntoView> {
    let is_public = RequestContext::current()?.app.visibility == Visibility::Public;
    let game: GameId =
        with_context(|request: &Parts| request.uri.path().strip_prefix("/games/")?.parse().ok())??;
    let picture = format!("{}/api/games/picture?id={game}", http::origin()?);
    let (width, height) = PREVIEW_SIZE;
    is_public.then(|| {
        let properties = [
            ("og:type", "website".to_owned()),
            ("og:image", picture),
            ("og:image:width", width.to_string()),
            ("og:image:height", height.to_string()),
        ];
        let tags = properties
            .map(|(name, content)| leptos::html::meta().attr("property", name).content(content));
        view! { {tags}<meta name="twitter:card" content="summary_large_image" /> }
    })
}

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
                {link_preview()}
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
