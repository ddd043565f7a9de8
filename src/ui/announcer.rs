//! Tells screen readers of changes that no key press caused. They read out an `aria-live` region
//! only if it was in the page before its text, so the app has one that stays.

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

/// Announces `words` whenever they change. They are cleared when the component goes, so that the
/// next one can announce the same words again.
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
