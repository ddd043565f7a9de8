// `cargo install --git` does not read .cargo/config.toml, so its views keep their deep types.
#![recursion_limit = "256"]

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(king_of_bots::ui::App);
}
