use leptos_router::hooks::{use_location, use_navigate};

use super::{Live, state::Notice};
use crate::ui::{components::ErrorNote, prelude::*};

/// A lost connection, and the server's last refusal.
#[component]
pub fn ConnectionNotes() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let notice = live.select(|state| state.notice);
    let notice = move || {
        Some(match notice.get()? {
            Notice::Error(code) => view! { <ErrorNote code /> }.into_any(),
            Notice::Aborted => {
                view! { <p class="alert alert-warning" role="alert">{t!(i18n, play.aborted)}</p> }
                    .into_any()
            }
        })
    };
    on_cleanup(move || _ = live.state.try_update(|state| state.notice = None));
    view! {
        <Show when=move || { live.failures.get() > 0 }>
            <p class="alert alert-warning" role="alert">{t!(i18n, play.reconnecting)}</p>
        </Show>
        {notice}
    }
}

/// Leads a player who is on another page to their game.
#[component]
pub fn GameReminder() -> impl IntoView {
    let i18n = use_i18n();
    let live = Live::get();
    let navigate = use_navigate();
    let running = live.select(|state| state.my_running_game());
    let path = use_location().pathname;
    let is_elsewhere = move || {
        running.get().is_some_and(|game| {
            let path = path.get();
            path != "/play" && !path.starts_with("/challenge/") && path != format!("/games/{game}")
        })
    };
    // When a game starts, the tab that has the focus goes to it.
    Effect::watch(
        move || running.get(),
        move |_, _, _| {
            if untrack(is_elsewhere) && document().has_focus() == Ok(true) {
                navigate("/play", Default::default());
            }
        },
        false,
    );
    view! {
        <Show when=is_elsewhere>
            <p class="alert alert-primary"><a href="/play">{t!(i18n, play.back_to_game)}</a></p>
        </Show>
    }
}
