//! Two house bots that duel, game after game, for a visitor to watch.

use kob_protocol::House;
use kob_rules::{Budget, PerSeat, Seat, Seed, WallCount};

use super::duel::Duel;
use crate::ui::{
    browser::{Held, on_window, random_bits, wants_less_motion},
    canvas::{Board, Playhead},
    prelude::*,
    workers::Workers,
};

const BOTS: PerSeat<House> = PerSeat { a: House::King, b: House::Strategist };
/// Enough for a good game, and little enough to spare a phone's battery.
const BUDGET: Budget = Budget::fixed(50_000);
const BETWEEN_GAMES_MS: f64 = 2500.0;

#[component]
pub fn Exhibition() -> impl IntoView {
    let (i18n, workers, seed) = (use_i18n(), Workers::new(), RwSignal::new(None));
    let (is_paused, is_hidden) = (RwSignal::new(false), RwSignal::new(false));
    let deal = move || seed.set(Some(Seed::from_bits(random_bits())));
    Effect::new(move || {
        is_paused.set(wants_less_motion());
        is_hidden.set(document().hidden());
        deal();
    });
    on_window("visibilitychange", move |_| is_hidden.set(document().hidden()));
    let is_running = Signal::derive(move || !is_paused.get() && !is_hidden.get());
    let game = move || match seed.get() {
        Some(seed) => view! { <Game seed workers is_running on_over=deal /> }.into_any(),
        None => view! { <div class="board vacant"></div> }.into_any(),
    };
    let names = Seat::BOTH.map(|seat| view! { <span class="side" data-seat=format!("{seat:?}")>{BOTS[seat].name()}</span> });
    view! {
        <figure class="exhibition">
            {game}
            <figcaption>
                {names}
                <button class="btn btn-light btn-sm" on:click=move |_| is_paused.set(!is_paused.get())>
                    {move || if is_paused.get() { t_string!(i18n, play.watch) } else { t_string!(i18n, play.pause) }}
                </button>
            </figcaption>
        </figure>
    }
}

#[component]
fn Game(
    seed: Seed,
    workers: Workers,
    is_running: Signal<bool>,
    #[prop(into)] on_over: Callback<()>,
) -> impl IntoView {
    let (duel, rest) = (Duel::new(seed, WallCount::STANDARD, BUDGET), Held::new());
    for seat in Seat::BOTH {
        duel.seat_bot(seat, BOTS[seat], workers, is_running);
    }
    Effect::new(move || match duel.record.read().reason.is_some() && is_running.get() {
        true => rest.after(BETWEEN_GAMES_MS, move || on_over.run(())),
        false => rest.release(),
    });
    let turns = Memo::new(move |_| duel.record.read().steps.len());
    view! { <Board record=duel.record playhead=Playhead::following(turns) attr:data-played=turns /> }
}
