//! Tells screen readers of what changes without a key being pressed. They listen only to a region
//! that was there before its text, so the page has one that stays.

use leptos::prelude::*;

#[derive(Clone, Copy)]
struct Announcement(RwSignal<String>);

#[component]
pub fn Announcer(children: Children) -> impl IntoView {
    let words = RwSignal::new(String::new());
    provide_context(Announcement(words));
    view! {
        {children()}
        <p id="announcer" class="visually-hidden" aria-live="polite">{words}</p>
    }
}

/// Says `words` whenever they change. Saying them ends with the component, so that the next one
/// can say the same again.
pub fn announce(words: impl Fn() -> String + 'static) {
    let Announcement(said) = expect_context();
    let ours = StoredValue::new(String::new());
    Effect::new(move || {
        ours.set_value(words());
        said.set(ours.get_value());
    });
    on_cleanup(move || {
        if said.try_get_untracked() == ours.try_get_value() {
            said.try_set(String::new());
        }
    });
}
