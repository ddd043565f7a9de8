//! The screens of a show on which no game plays. Each is built again when its data or the language changes.

use kob_protocol::{EntrantId, Format, Phase, Placing, Player, ShowStage, ShowState, ShownMatch};
use kob_rules::GameResult;

use crate::ui::{
    announcer::announce,
    components::{Avatar, Deadline},
    pages::tournaments::{bracket, name_of, points_text},
    prelude::*,
};

const LEADERS_ON_SCREEN: usize = 8;
const PODIUM_PLACES: usize = 3;

pub fn placing_of(show: &ShowState, entrant: Option<EntrantId>) -> Option<&Placing> {
    show.standings.iter().find(|placing| Some(placing.id) == entrant)
}

/// A player's picture and name, with their bot's.
#[component]
pub fn Portrait(player: Player) -> impl IntoView {
    let i18n = use_i18n();
    let bot = player.bot.as_ref().map(|bot| bot.title.clone());
    let is_house = player.house.is_some();
    let user = player.user;
    view! {
        <Avatar user />
        <strong class="name">{move || name_of(i18n, &player)}</strong>
        <span class="bot">{bot}{is_house.then(|| t!(i18n, play.house_bot))}</span>
    }
}

/// Each row is a rank, a player and a figure.
#[component]
pub fn Leaders(rows: Vec<(usize, Player, String)>, has_medals: bool) -> impl IntoView {
    let rows = rows.into_iter().take(LEADERS_ON_SCREEN).map(|(rank, player, figure)| view! {
        <li><span class="medal" data-rank=has_medals.then_some(rank)>{rank}</span><Portrait player /><span class="figure">{figure}</span></li>
    });
    view! { <ol class="leaders">{rows.collect_view()}</ol> }
}

pub fn overview(show: ShowState) -> AnyView {
    let i18n = use_i18n();
    if show.tournament.phase == Phase::Open || show.tournament.could_not_be_played {
        return view! { <BeforeTheStart show /> }.into_any();
    }
    let format = show.tournament.format;
    let next = show.current.as_ref().map(|current| {
        let [first, second] = current.summary.sides.map(|side| {
            placing_of(&show, side)
                .map(|placing| name_of(i18n, &placing.player))
                .unwrap_or_default()
        });
        match current.is_played {
            true => t_string!(i18n, show.up_next, first, second),
            false => t_string!(i18n, show.being_played, first, second),
        }
    });
    let table = if format == Format::Knockout {
        let current = show.current.and_then(|current| current.summary.number);
        // A phone has room for only a part of the bracket.
        Effect::new(|| {
            if let Ok(Some(current)) = document().query_selector(".match.current") {
                current.scroll_into_view();
            }
        });
        bracket(format, &show.draw, &show.standings, None, current)
    } else {
        let has_medals = show.standings.iter().any(|placing| placing.results.games() > 0);
        let rows = show
            .standings
            .into_iter()
            .map(|placing| (placing.rank, placing.player, points_text(placing.points)));
        view! { <Leaders rows=rows.collect() has_medals /> }.into_any()
    };
    view! { {table}<p class="caption" role="status">{next}</p> }.into_any()
}

#[component]
fn BeforeTheStart(show: ShowState) -> impl IntoView {
    let i18n = use_i18n();
    let users = show.entrants;
    let faces = show
        .standings
        .into_iter()
        .map(|placing| view! { <li><Portrait player=placing.player /></li> });
    let state = match show.tournament.could_not_be_played {
        true => t!(i18n, tournament.too_few).into_any(),
        false => view! { {t!(i18n, tournament.entries_close)}" "<Deadline at=show.tournament.deadline /> }.into_any(),
    };
    view! {
        <div class="before-the-start">
            <h2>{move || t_string!(i18n, tournament.entrants, number = users)}</h2>
            <ul>{faces.collect_view()}</ul>
        </div>
        <p class="caption">{state}</p>
    }
}

/// The two sides of a match: their introduction and, once it has been shown, the score.
pub fn versus(show: ShowState) -> Option<impl IntoView> {
    let i18n = use_i18n();
    let current = show.current.clone()?;
    let is_score = show.stage == ShowStage::Score;
    let summary = &current.summary;
    let side = |index: usize| {
        let placing = placing_of(&show, summary.sides[index])?.clone();
        let has_won = is_score && summary.winner == Some(placing.id);
        let has_lost = is_score && summary.winner.is_some() && !has_won;
        let Placing { seed, results, .. } = placing;
        let has_seeds = show.tournament.format.has_rounds();
        Some(view! {
            <div class="rival" class:won=has_won class:lost=has_lost>
                <Portrait player=placing.player />
                <span class="form" hidden=is_score>
                    <span hidden=!has_seeds>{move || t_string!(i18n, show.seed, seed)}</span>
                    <span hidden=results.games() == 0>{move || t_string!(i18n, show.form, wins = results.wins, draws = results.draws, losses = results.losses)}</span>
                </span>
            </div>
        })
    };
    let middle = match summary.points.filter(|_| is_score) {
        Some([first, second]) => format!("{} – {}", points_text(first), points_text(second)),
        None => t_string!(i18n, show.versus).to_owned(),
    };
    let verdict = if is_score { verdict(i18n, &show, &current) } else { String::new() };
    let spoken = verdict.clone();
    announce(move || spoken.clone());
    let games = current.results.iter().map(|result| {
        let mark = match result {
            GameResult::Win => "◀",
            GameResult::Draw => "=",
            GameResult::Loss => "▶",
        };
        view! { <li>{mark}</li> }
    });
    Some(view! {
        <div class="versus">
            {side(0)}
            <div class="score"><strong>{middle}</strong><ol aria-hidden="true">{games.collect_view()}</ol></div>
            {side(1)}
        </div>
        <p class="caption verdict">{verdict}</p>
    })
}

fn verdict(i18n: I18n, show: &ShowState, current: &ShownMatch) -> String {
    let Some(winner) = placing_of(show, current.summary.winner) else {
        return t_string!(i18n, play.draw).to_owned();
    };
    let name = name_of(i18n, &winner.player);
    match current.summary.points {
        None => t_string!(i18n, show.walkover, name),
        Some([first, second]) if first == second => t_string!(i18n, show.higher_seed, name),
        Some(_) => t_string!(i18n, show.wins_the_match, name),
    }
}

pub fn podium(show: ShowState) -> AnyView {
    let i18n = use_i18n();
    let on_podium = show.standings.iter().take(PODIUM_PLACES).filter(|placing| !placing.is_removed);
    let steps = on_podium.cloned().map(|Placing { rank, player, .. }| {
        view! {
            <li data-rank=rank><Portrait player /><span class="step">{rank}</span></li>
        }
    });
    // A shared rank may leave someone with no step to stand on.
    let level =
        show.standings.iter().skip(PODIUM_PLACES).filter(|placing| placing.rank <= PODIUM_PLACES);
    let names = level.map(|placing| name_of(i18n, &placing.player)).collect::<Vec<_>>().join(", ");
    view! {
        <ol class="podium">{steps.collect_view()}</ol>
        {(!names.is_empty()).then(|| view! { <p class="caption">{t_string!(i18n, show.also_level, names)}</p> })}
    }
    .into_any()
}
