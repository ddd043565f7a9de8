use crate::ui::{
    browser::{on_key_down, target_matches},
    canvas::Playhead,
    prelude::*,
};

const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

/// A playhead over a game of `last` turns.
#[derive(Clone, Copy)]
pub struct Transport {
    pub playhead: Playhead,
    pub last: Signal<usize>,
    /// Whether the playhead is running on, rather than gliding one step.
    running: RwSignal<bool>,
}

impl Transport {
    pub fn new(last: impl Into<Signal<usize>>, start: usize) -> Self {
        let last = last.into();
        Self {
            playhead: Playhead::new(start.min(last.get_untracked())),
            last,
            running: RwSignal::new(false),
        }
    }

    pub fn play(self) {
        if self.playhead.at.get_untracked() == self.last.get_untracked() as f64 {
            self.playhead.jump(0);
        }
        self.running.set(true);
        self.playhead.target.set(self.last.get_untracked());
    }

    pub fn seek(self, turn: usize) {
        self.running.set(false);
        self.playhead.jump(turn.min(self.last.get_untracked()));
    }

    fn is_playing(self) -> bool {
        self.running.get() && self.playhead.is_moving()
    }

    /// Finishes the glide in progress.
    fn pause(self) {
        if self.running.get_untracked() {
            self.running.set(false);
            self.playhead.target.set(self.playhead.at.get_untracked().ceil() as usize);
        }
    }

    fn toggle(self) {
        if untrack(|| self.is_playing()) { self.pause() } else { self.play() }
    }

    fn step(self, by: isize) {
        self.pause();
        let from = self.playhead.target.get_untracked();
        self.playhead.jump(from);
        self.playhead.target.set(from.saturating_add_signed(by).min(self.last.get_untracked()));
    }

    fn change_speed(self, by: isize) {
        let now = SPEEDS.iter().position(|&speed| speed == self.playhead.speed.get_untracked());
        let next = now.and_then(|index| SPEEDS.get(index.checked_add_signed(by)?));
        next.inspect(|&&speed| self.playhead.speed.set(speed));
    }

    /// Takes the keys of a player, whenever `wanted` holds.
    pub fn obey_keys(self, wanted: impl Fn() -> bool + 'static) {
        on_key_down(move |key| {
            match key.key().as_str() {
                _ if !wanted() => return,
                " " if !target_matches(key, "button, summary, [type=checkbox]") => self.toggle(),
                "ArrowLeft" => self.step(-1),
                "ArrowRight" => self.step(1),
                "Home" => self.seek(0),
                "End" => self.seek(usize::MAX),
                "-" => self.change_speed(-1),
                "+" | "=" => self.change_speed(1),
                _ => return,
            }
            key.prevent_default();
        });
    }
}

#[component]
pub fn Controls(transport: Transport, turn: Memo<usize>) -> impl IntoView {
    let i18n = use_i18n();
    let Transport { playhead, last, .. } = transport;
    transport.obey_keys(|| true);
    let speeds = SPEEDS.map(|speed| view! {
        <button class="btn btn-light btn-sm" aria-pressed=move || (playhead.speed.get() == speed).to_string() on:click=move |_| playhead.speed.set(speed)>
            {format!("{speed}×")}
        </button>
    });

    view! {
        <div class="controls">
            <p class="position">{move || t_string!(i18n, play.turn_of, turn = turn.get(), last = last.get())}</p>
            <Scrubber transport turn />
            <Steps transport />
            <div class="btn-group" role="group" aria-label=t!(i18n, play.speed)>{speeds}</div>
            <p class="prompt with-keys">{t!(i18n, play.replay_keys)}</p>
        </div>
    }
}

#[component]
pub fn Scrubber(transport: Transport, turn: Memo<usize>) -> impl IntoView {
    let (i18n, slider) = (use_i18n(), NodeRef::<leptos::html::Input>::new());
    // The maximum goes first, since a browser cuts the value down to it.
    Effect::new(move |_| {
        let slider = slider.get()?;
        slider.set_max(&transport.last.get().to_string());
        slider.set_value(&turn.get().to_string());
        Some(())
    });
    view! {
        <input
            type="range"
            class="form-range"
            max=transport.last.get_untracked()
            value=turn.get_untracked()
            node_ref=slider
            aria-label=t!(i18n, play.scrubber)
            on:input=move |event| transport.seek(event_target_value(&event).parse().unwrap_or_default())
        />
    }
}

#[component]
pub fn Steps(transport: Transport) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        <div class="btn-group">
            <button class="btn btn-light" on:click=move |_| transport.step(-1)>{t!(i18n, play.step_back)}</button>
            <PlayButton transport />
            <button class="btn btn-light" on:click=move |_| transport.step(1)>{t!(i18n, play.step_on)}</button>
        </div>
    }
}

#[component]
pub fn PlayButton(transport: Transport) -> impl IntoView {
    let (i18n, is_playing) = (use_i18n(), Memo::new(move |_| transport.is_playing()));
    view! {
        <button class="btn btn-primary" disabled=move || transport.last.get() == 0 on:click=move |_| transport.toggle()>
            {move || if is_playing.get() { t_string!(i18n, play.pause) } else { t_string!(i18n, play.resume) }}
        </button>
    }
}
