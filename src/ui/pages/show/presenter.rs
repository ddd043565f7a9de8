//! The keys and buttons of whoever stands at the screen.

use kob_protocol::{ShowMove, ShowStage, ShowState};

use crate::{
    api::tournaments::move_show,
    ui::{
        browser::{on_key_down, release_focus_after_clicks_on, target_matches},
        components::{Confirm, Requests},
        prelude::*,
    },
};

#[component]
pub fn PresenterControls(
    show: Memo<ShowState>,
    is_offline: Memo<bool>,
    on_moved: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let id = show.read_untracked().tournament.id;
    // It names the step that is on this screen, so a double click or a second presenter skips nothing.
    let go = move |how| {
        requests.send(move_show(id, show.read_untracked().step, how), move |_| on_moved.run(()))
    };
    // A refusal must not stay on a hall's screen once the connection is back.
    Effect::new(move || {
        if !is_offline.get() {
            requests.forget_refusal();
        }
    });
    on_key_down(move |key| {
        let is_asking = matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
        // A clicker sends Page Down and Page Up, or the arrows.
        let how = match key.key().as_str() {
            _ if key.repeat() || is_asking => return,
            " " | "Enter" if target_matches(key, "a, button") => return,
            "ArrowRight" | "ArrowDown" | "PageDown" | " " | "Enter" => ShowMove::Next,
            "ArrowLeft" | "ArrowUp" | "PageUp" | "Backspace" => ShowMove::Back,
            "Home" => ShowMove::Start,
            _ => return,
        };
        key.prevent_default();
        go(how);
    });
    let has_rounds = show.read_untracked().tournament.format.has_rounds();
    let is_over = move || show.read().stage == ShowStage::Podium;
    view! {
        <span class="hint with-keys">{t!(i18n, show.keys)}</span>
        <Confirm
            label=Signal::derive(move || if has_rounds { t_string!(i18n, show.skip_round) } else { t_string!(i18n, tournament.reveal_all) })
            question=move || if has_rounds { t_string!(i18n, show.skip_question) } else { t_string!(i18n, tournament.reveal_question) }.to_owned()
            on_confirm=move || go(ShowMove::NextRound)
            is_destructive=false
        />
        <button class="btn btn-light btn-sm" on:click=move |_| go(ShowMove::Back)>{t!(i18n, site.previous)}</button>
        <button class="btn btn-light btn-sm" disabled=is_over on:click=move |_| go(ShowMove::Next)>{t!(i18n, site.next)}</button>
        {requests.note()}
    }
}

/// The F key does the same.
#[component]
pub fn FullScreenButton() -> impl IntoView {
    let i18n = use_i18n();
    let toggle = || match document().fullscreen_element() {
        Some(_) => document().exit_fullscreen(),
        None => _ = document().document_element().map(|page| page.request_fullscreen()),
    };
    release_focus_after_clicks_on(".projector footer button");
    on_key_down(move |key| {
        if key.key().eq_ignore_ascii_case("f") {
            toggle();
        }
    });
    view! { <button class="btn btn-light btn-sm with-keys" on:click=move |_| toggle()>{t!(i18n, show.full_screen)}</button> }
}
