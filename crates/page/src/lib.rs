//! The page bundle's entry point. It hydrates what the server rendered.
#![cfg(target_arch = "wasm32")]
// `cargo install --git` does not read .cargo/config.toml, so its views keep their deep types.
#![recursion_limit = "256"]

use king_of_bots::ui::{App, fetch_the_part_on_show};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(async {
        if fetch_the_part_on_show().await {
            leptos::mount::hydrate_body(App);
        }
    });
}
