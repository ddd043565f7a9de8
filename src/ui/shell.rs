use leptos::prelude::*;
use leptos_meta::MetaTags;

use super::App;

/// The document around the app. `asset` gives the hashed URL of an embedded file.
pub fn shell(asset: fn(&str) -> String, nonce: String, reload: bool) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href=asset("favicon.svg") />
                <link rel="stylesheet" href=asset("style.css") />
                <link rel="modulepreload" href=asset("browser.js") />
                <script
                    id="loader"
                    nonce=nonce
                    type="module"
                    src=asset("loader.js")
                    data-page=asset("browser.js")
                    data-page-wasm=asset("browser_bg.wasm")
                    data-editor=asset("editor.js")
                    data-worker-loader=asset("worker-loader.js")
                    data-worker=asset("worker.js")
                    data-worker-wasm=asset("worker_bg.wasm")
                    data-reload=reload
                ></script>
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
