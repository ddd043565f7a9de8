//! Each snake's territory over a game.

use kob_rules::{PerSeat, Record, Seat};
use wasm_bindgen::JsCast;

use crate::ui::{components::colour_name, prelude::*};

/// The sizes after each number of turns.
pub fn territories(record: &Record) -> Vec<PerSeat<u32>> {
    (0..=record.steps.len()).map(|turns| territory_after(record, turns)).collect()
}

/// A snake that has crashed has none.
pub fn territory_after(record: &Record, turns: usize) -> PerSeat<u32> {
    let position = record.position_after(turns);
    let territory = position.territory().value;
    let has_crashed = |seat| position.loser().is_some_and(|loser| loser.includes(seat));
    PerSeat::from_fn(|seat| if has_crashed(seat) { 0 } else { territory[seat].len() })
}

/// The turn from which `loser` never again had two thirds of the other's territory.
fn turning_point(sizes: &[PerSeat<u32>], loser: Seat) -> Option<usize> {
    let is_competitive =
        |size: &PerSeat<u32>| size[loser] > 0 && 3 * size[loser] >= 2 * size[loser.other()];
    let last_competitive = sizes.iter().rposition(is_competitive)?;
    (last_competitive + 1 < sizes.len()).then_some(last_competitive + 1)
}

/// How far across a graph a click was, from 0 to 1.
pub fn fraction_clicked(click: &web_sys::MouseEvent) -> f64 {
    let Some(graph) = click.current_target() else { return 0.0 };
    let area = graph.unchecked_into::<web_sys::Element>().get_bounding_client_rect();
    (f64::from(click.client_x()) - area.left()) / area.width()
}

#[component]
pub fn TerritoryGraph(
    sizes: Vec<PerSeat<u32>>,
    loser: Option<Seat>,
    turn: Memo<usize>,
    /// The turns played before each blunder.
    #[prop(into, optional)]
    marked: Signal<Vec<usize>>,
    #[prop(into)] on_seek: Callback<(usize,)>,
) -> impl IntoView {
    let i18n = use_i18n();
    let last = sizes.len() - 1;
    let top = sizes.iter().map(|size| size.a.max(size.b)).max().unwrap_or_default() + 4;
    let line = |seat: Seat| {
        let points = sizes
            .iter()
            .enumerate()
            .map(|(turn, size)| format!("{turn},{} ", top - 2 - size[seat]));
        points.collect::<String>()
    };
    let lines = PerSeat::from_fn(line);
    let lost_at = loser.and_then(|loser| Some((loser, turning_point(&sizes, loser)?)));
    let counts = move || {
        let PerSeat { a: blue, b: red } = sizes[turn.get().min(last)];
        t_string!(i18n, play.territory, blue, red)
    };
    let seek =
        move |click| on_seek.run(((fraction_clicked(&click) * last as f64).round() as usize,));

    view! {
        <figure class="graph">
            <figcaption>{counts}</figcaption>
            <svg viewBox=format!("0 0 {last} {top}") preserveAspectRatio="none" aria-hidden="true" on:click=seek>
                {lost_at.map(|(_, from)| view! { <rect class="lost" x=from - 1 width=last + 1 - from height=top /> })}
                <polyline class="blue" points=lines.a />
                <polyline class="red" points=lines.b />
                {move || marked.get().into_iter().map(|at| view! { <line class="blunder" x1=at x2=at y1="0" y2=top /> }).collect_view()}
                <line class="now" x1=turn x2=turn y1="0" y2=top />
            </svg>
            {lost_at.map(|(seat, turn)| view! {
                <button class="btn btn-link btn-sm" on:click=move |_| on_seek.run((turn,))>
                    {move || t_string!(i18n, play.lost_at, who = colour_name(i18n, seat), turn)}
                </button>
            })}
        </figure>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(pairs: &[(u32, u32)]) -> Vec<PerSeat<u32>> {
        pairs.iter().map(|&(a, b)| PerSeat::new(a, b)).collect()
    }

    #[test]
    fn the_turning_point_is_the_last_fall() {
        let game = sizes(&[(50, 50), (20, 70), (45, 50), (10, 80), (0, 90)]);
        assert_eq!(turning_point(&game, Seat::A), Some(3));
    }

    #[test]
    fn a_game_that_was_won_with_no_room_to_spare_has_one() {
        assert_eq!(turning_point(&sizes(&[(50, 50), (2, 40), (0, 0)]), Seat::A), Some(1));
    }

    #[test]
    fn a_forfeit_from_a_level_position_has_none() {
        assert_eq!(turning_point(&sizes(&[(50, 50), (48, 50)]), Seat::A), None);
    }
}
