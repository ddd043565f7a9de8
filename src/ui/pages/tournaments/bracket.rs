//! A knockout's bracket, and one round of a Swiss.

use std::collections::HashMap;

use kob_protocol::{Draw, EntrantId, Format, MatchSummary, Placing, Player, TournamentId};

use crate::ui::{components::player_name, prelude::*};

pub fn round_name(i18n: I18n, format: Format, round: i32, rounds: i32) -> String {
    match (format, rounds - round) {
        (Format::RoundRobin | Format::Gauntlet, _) => {
            t_string!(i18n, tournament.standings).to_owned()
        }
        (Format::Knockout, 0) => t_string!(i18n, tournament.the_final).to_owned(),
        (Format::Knockout, 1) => t_string!(i18n, tournament.semi_finals).to_owned(),
        (Format::Knockout, 2) => t_string!(i18n, tournament.quarter_finals).to_owned(),
        _ => t_string!(i18n, tournament.round, round),
    }
}

/// Of an entrant, who cannot be a guest.
pub fn name_of(i18n: I18n, player: &Player) -> String {
    player_name(i18n, player, true)
}

/// With `links_to`, a match that has been played leads to its games. `current` is a match's number.
/// Its words are fixed, so call it where a change of language builds it again.
pub fn bracket(
    format: Format,
    draw: &Draw,
    standings: &[Placing],
    links_to: Option<TournamentId>,
    current: Option<i32>,
) -> AnyView {
    let i18n = use_i18n();
    let me = Viewer::get().id.get_untracked();
    let placings: HashMap<_, _> = standings.iter().map(|placing| (placing.id, placing)).collect();
    let side = |each: &MatchSummary, index: usize| {
        let placing = each.sides[index].and_then(|id: EntrantId| placings.get(&id));
        let name = match placing {
            Some(placing) => name_of(i18n, &placing.player),
            None if each.is_bye => t_string!(i18n, tournament.bye).to_owned(),
            None => String::new(),
        };
        let has_won = each.winner.is_some() && each.winner == each.sides[index];
        let has_lost = each.winner.is_some() && !has_won;
        let is_mine = links_to.is_some()
            && me.is_some()
            && placing.is_some_and(|placing| placing.player.user == me);
        let points = each.points.map(|points| points_text(points[index]));
        view! {
            <span class="contender" class:won=has_won class:lost=has_lost class:mine=is_mine>
                <span class="seed">{placing.map(|placing| placing.seed)}</span>
                <span class="name" title=name.clone()>{name.clone()}</span>
                <span class="points">{points}</span>
            </span>
        }
    };
    let place = |each: &MatchSummary| {
        let link = match (links_to, each.sides, each.points) {
            (Some(id), [Some(first), Some(second)], Some(_)) => Some(match_link(id, first, second)),
            _ => None,
        };
        let is_current = current.is_some() && each.number == current;
        view! { <li><a class="match" class:current=is_current href=link>{side(each, 0)}{side(each, 1)}</a></li> }
    };
    let rounds = draw.rounds.iter().map(|round| {
        let third_place = draw.third_place.as_ref().filter(|_| round.number == draw.round_count).map(|each| view! {
            <div class="third-place"><h3>{t_string!(i18n, tournament.third_place)}</h3><ol>{place(each)}</ol></div>
        });
        view! {
            <div class="round">
                <h3>{round_name(i18n, format, round.number, draw.round_count)}</h3>
                <ol>{round.matches.iter().map(place).collect_view()}</ol>
                {third_place}
            </div>
        }
    });
    let class = if format == Format::Knockout { "bracket" } else { "pairings" };
    view! { <div class=class tabindex="0" role="group" aria-label=t_string!(i18n, tournament.matches)>{rounds.collect_view()}</div> }.into_any()
}

pub fn match_link(tournament: TournamentId, first: EntrantId, second: EntrantId) -> String {
    format!("/tournaments/{tournament}/match/{first}/{second}")
}

pub fn points_text(points: f64) -> String {
    match (points as i32, points.fract() > 0.0) {
        (0, true) => "½".to_owned(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}
