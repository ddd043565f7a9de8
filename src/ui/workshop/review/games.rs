//! A submission's games, each a link that puts it on the board.

use kob_protocol::{Maps, Submission, SubmissionGame, Topic};
use kob_rules::GameResult;
use leptos_router::hooks::use_query_map;

use crate::ui::{components::series_text, prelude::*};

#[component]
pub fn SubmittedGames(
    submission: Submission,
    topic: Topic,
    games: Vec<SubmissionGame>,
    is_own: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let query = use_query_map();
    let Submission { id, bot, practice, .. } = submission;
    let link = move |game: &SubmissionGame| {
        let SubmissionGame { maps, number, opponent, result } = *game;
        let maps = if maps == Maps::Marking { "marking" } else { "practice" };
        let (style, sign, verdict) = match result {
            GameResult::Win => ("won", "✓", Signal::derive(t!(i18n, workshop.won))),
            GameResult::Draw => ("drawn", "=", Signal::derive(t!(i18n, play.draw))),
            GameResult::Loss => ("lost", "✕", Signal::derive(t!(i18n, workshop.lost))),
        };
        let label = Signal::derive(move || {
            let opponent =
                opponent.map_or(t_string!(i18n, assignment.hidden_bot), |house| house.name());
            format!(
                "{} · {opponent} · {}",
                t_string!(i18n, play.game_number, id = number + 1),
                verdict.get()
            )
        });
        let is_shown = move || {
            query.with(|query| {
                query.get_str("maps") == Some(maps)
                    && query.get("number") == Some(number.to_string())
            })
        };
        view! {
            <a class=style href=format!("/submissions/{id}?submission={id}&maps={maps}&number={number}") data-noscroll="" title=label aria-label=label aria-current=move || is_shown().then_some("true")>{sign}</a>
        }
    };
    let links = |maps| games.iter().filter(|game| game.maps == maps).map(link).collect_view();
    let has_marking = games.iter().any(|game| game.maps == Maps::Marking);
    // It takes the game on the board along.
    let workshop = move || {
        let mut query = query.get();
        query.replace("assignment", topic.to_string());
        format!("/bots/{}/edit{}", bot.id, query.to_query_string())
    };
    view! {
        <div class="submitted-games" tabindex="0">
            <div>
                <p>{t!(i18n, assignment.practice)}" · "{move || practice.as_ref().map_or(t_string!(i18n, assignment.not_played).to_owned(), |practice| series_text(i18n, practice))}</p>
                {links(Maps::Practice)}
            </div>
            <div hidden=!has_marking><p>{t!(i18n, assignment.marking_maps)}</p>{links(Maps::Marking)}</div>
        </div>
        <a class="prompt" hidden=!is_own href=workshop>{t!(i18n, assignment.open_in_workshop)}</a>
    }
}
