//! The buttons and the slider of a [`Playback`].

use super::playback::{Playback, SPEEDS};
use crate::ui::prelude::*;

#[component]
pub fn Controls(playback: Playback, turn: Memo<usize>) -> impl IntoView {
    let i18n = use_i18n();
    let Playback { playhead, last, .. } = playback;
    playback.listen_to_keys(|| true);
    let speeds = SPEEDS.map(|speed| view! {
        <button class="btn btn-light btn-sm" aria-pressed=move || (playhead.speed.get() == speed).to_string() on:click=move |_| playhead.speed.set(speed)>
            {format!("{speed}×")}
        </button>
    });

    view! {
        <div class="controls">
            <p class="position">{move || t_string!(i18n, play.turn_of, turn = turn.get(), last = last.get())}</p>
            <Scrubber playback turn />
            <StepButtons playback />
            <div class="btn-group" role="group" aria-label=t!(i18n, play.speed)>{speeds}</div>
            <p class="prompt with-keys">{t!(i18n, play.replay_keys)}</p>
        </div>
    }
}

#[component]
pub fn Scrubber(playback: Playback, turn: Memo<usize>) -> impl IntoView {
    let i18n = use_i18n();
    let slider = NodeRef::<leptos::html::Input>::new();
    // The maximum goes first, since a browser cuts the value down to it.
    Effect::new(move |_| {
        let slider = slider.get()?;
        slider.set_max(&playback.last.get().to_string());
        slider.set_value(&turn.get().to_string());
        Some(())
    });
    view! {
        <input
            type="range"
            class="form-range"
            max=playback.last.get_untracked()
            value=turn.get_untracked()
            node_ref=slider
            aria-label=t!(i18n, play.scrubber)
            on:input=move |event| playback.seek(event_target_value(&event).parse().unwrap_or_default())
        />
    }
}

#[component]
pub fn StepButtons(playback: Playback) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <div class="btn-group">
            <button class="btn btn-light" data-icon="back" on:click=move |_| playback.step(-1)>{t!(i18n, play.step_back)}</button>
            <PlayButton playback />
            <button class="btn btn-light" data-icon="forward" on:click=move |_| playback.step(1)>{t!(i18n, play.step_on)}</button>
        </div>
    }
}

#[component]
pub fn PlayButton(playback: Playback) -> impl IntoView {
    let i18n = use_i18n();
    let is_playing = Memo::new(move |_| playback.is_playing());
    view! {
        <button class="btn btn-primary" data-icon=move || if is_playing.get() { "pause" } else { "play" } disabled=move || playback.last.get() == 0 on:click=move |_| playback.toggle()>
            {move || if is_playing.get() { t_string!(i18n, play.pause) } else { t_string!(i18n, play.resume) }}
        </button>
    }
}
