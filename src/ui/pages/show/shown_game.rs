//! Playing the deciding game by the server's clock, so that every screen shows the same turn.

use kob_protocol::{ShowState, TURN_PACE_MS};
use kob_rules::Seat;

use super::{game_scene::GameScene, scenes::placing_of};
use crate::ui::{
    browser::{now, ticking_clock},
    canvas::Playhead,
    prelude::*,
};

/// The playhead aims at where the game will be after this long, and so makes up for any drift.
const AIM_AHEAD_MS: f64 = 200.0;
/// A screen that is further off than this, after a reload or a hidden tab, jumps.
const MOST_DRIFT_TURNS: f64 = 2.0;

#[component]
pub fn DecidingGame(show: Memo<ShowState>) -> impl IntoView {
    let i18n = use_i18n();
    let Some(first) = show.read_untracked().game.clone() else {
        return view! { <p class="caption">{t!(i18n, show.no_replay)}</p> }.into_any();
    };
    let players = first.seats.map(|entrant| {
        placing_of(&show.read_untracked(), Some(entrant))
            .map(|placing| placing.player.clone())
            .unwrap_or_default()
    });
    // Each keeps the side of the screen that they were introduced on.
    let introduced_first =
        show.read_untracked().current.as_ref().and_then(|current| current.summary.sides[0]);
    let left = if introduced_first == Some(first.seats.b) { Seat::B } else { Seat::A };
    let playhead = Playhead::new(first.moment_at(first.elapsed_ms.into()) as usize);
    let step = show.read_untracked().step;
    let game = Memo::new(move |last: Option<&_>| {
        let latest = show.with(|show| show.game.clone().filter(|_| show.step == step));
        latest.or_else(|| last.cloned()).unwrap_or_else(|| first.clone())
    });
    let record = Memo::new(move |_| game.read().record.clone());

    // When the game began, on this browser's clock. The quickest reply gives the best estimate.
    let began_at = StoredValue::new(f64::INFINITY);
    let clock = ticking_clock(|| true);
    let elapsed_ms = Memo::new(move |_| game.read().elapsed_ms);
    Effect::new(move || {
        began_at.set_value(began_at.get_value().min(now() - f64::from(elapsed_ms.get())))
    });
    Effect::new(move || {
        clock.track();
        let game = game.read();
        let elapsed = now() - began_at.get_value();
        if !elapsed.is_finite() {
            return;
        }
        let aim = game.moment_at(elapsed + AIM_AHEAD_MS);
        if (aim - playhead.at.get_untracked()).abs() > MOST_DRIFT_TURNS {
            playhead.jump(game.moment_at(elapsed) as usize);
        }
        let turns = game.record.steps.len();
        let to_go = (aim - playhead.at.get_untracked()).max(0.0);
        // Or it would only ever get closer to the end.
        let to_go = if aim == turns as f64 { to_go.max(0.2) } else { to_go };
        playhead.speed.set(to_go * f64::from(TURN_PACE_MS) / AIM_AHEAD_MS);
        playhead.target.set(turns);
    });
    view! { <GameScene players record playhead left of_accounts=true /> }.into_any()
}
