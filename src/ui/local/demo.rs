//! Two house bots that play game after game on the front page, for a visitor to watch.

use kob_protocol::House;
use kob_rules::{Budget, PerSeat, Seat, Seed, WallCount};

use super::local_match::LocalMatch;
use crate::ui::{
    browser::{Scoped, on_window, prefers_reduced_motion, random_bits},
    canvas::{Board, Playhead},
    prelude::*,
    workers::Workers,
};

const BOTS: PerSeat<House> = PerSeat { a: House::King, b: House::Strategist };
/// Enough for a good game, and little enough to spare a phone's battery.
const BUDGET: Budget = Budget::fixed(50_000);
const BETWEEN_GAMES_MS: f64 = 2500.0;

#[component]
pub fn DemoGames() -> impl IntoView {
    let i18n = use_i18n();
    let workers = Workers::new();
    let seed = RwSignal::new(None);
    let is_paused = RwSignal::new(false);
    let is_hidden = RwSignal::new(false);
    let new_map = move || seed.set(Some(Seed::from_bits(random_bits())));
    Effect::new(move || {
        is_paused.set(prefers_reduced_motion());
        is_hidden.set(document().hidden());
        new_map();
    });
    on_window("visibilitychange", move |_| is_hidden.set(document().hidden()));
    let is_running = Signal::derive(move || !is_paused.get() && !is_hidden.get());
    let game = move || match seed.get() {
        Some(seed) => view! { <DemoGame seed workers is_running on_over=new_map /> }.into_any(),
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
fn DemoGame(
    seed: Seed,
    workers: Workers,
    is_running: Signal<bool>,
    #[prop(into)] on_over: Callback<()>,
) -> impl IntoView {
    let local_match = LocalMatch::new(seed, WallCount::STANDARD, BUDGET);
    let next_game_timer = Scoped::new();
    for seat in Seat::BOTH {
        local_match.seat_bot(seat, BOTS[seat], workers, is_running);
    }
    Effect::new(move || {
        let is_over = local_match.record.read().reason.is_some();
        if is_over && is_running.get() {
            next_game_timer.after(BETWEEN_GAMES_MS, move || on_over.run(()));
        } else {
            next_game_timer.release();
        }
    });
    let turns = Memo::new(move |_| local_match.record.read().steps.len());
    view! { <Board record=local_match.record playhead=Playhead::following(turns) attr:data-played=turns /> }
}
