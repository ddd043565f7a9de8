//! Pieces that the pages of classes share with the debugger of class work.

use kob_protocol::{Comment, SeriesResult, Submission, Topic};

use super::{LocalTime, duration_text};
use crate::ui::prelude::*;

pub fn student_name(real_name: String, username: String) -> impl IntoView {
    view! { <bdi>{real_name}</bdi>" "<span class="prompt">{username}</span> }
}

pub fn topic_name(i18n: I18n, topic: Topic, assignment_name: &str) -> String {
    match topic {
        Topic::Lesson(index) => t_string!(i18n, class.lesson, number = index + 1),
        Topic::Assignment(_) => assignment_name.to_owned(),
    }
}

pub fn series_text(i18n: I18n, series: &SeriesResult) -> String {
    let SeriesResult { score, games, results, forfeits, .. } = *series;
    match score {
        None => t_string!(i18n, assignment.playing, played = results.games(), games),
        Some(score) if forfeits > 0 => {
            t_string!(i18n, assignment.with_forfeits, score, forfeits, games)
        }
        Some(score) => t_string!(
            i18n,
            assignment.with_results,
            score,
            wins = results.wins,
            draws = results.draws,
            losses = results.losses
        ),
    }
}

/// When it came, and whether that was late.
#[component]
pub fn SubmissionFacts(submission: Submission) -> impl IntoView {
    let i18n = use_i18n();
    let minutes = submission.minutes_late;
    let late = (minutes > 0).then(|| view! {
        " "<span class="badge text-bg-danger">{move || t_string!(i18n, assignment.late_by, time = duration_text(i18n, minutes))}</span>
    });
    view! { <LocalTime at=submission.submitted_at />{late} }
}

#[component]
pub fn CommentNote(
    comment: Comment,
    #[prop(optional)] quotes_the_line: bool,
    children: Children,
) -> impl IntoView {
    let Comment { author, quote, text, written_at, .. } = comment;
    view! {
        <div class="comment">
            <div class="actions"><strong>{author}</strong><span class="prompt"><LocalTime at=written_at /></span>{children()}</div>
            {quotes_the_line.then(|| view! { <code>{quote}</code> })}
            <p class="description">{text}</p>
        </div>
    }
}
