fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(king_of_bots::ui::App);
}
