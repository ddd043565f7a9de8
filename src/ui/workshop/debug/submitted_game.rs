//! Opens the game of a submission that the URL names: `?submission=ID&maps=marking&number=N`.

use kob_protocol::{Maps, SubmissionId, SubmissionReplay};
use leptos::prelude::*;
use leptos_router::hooks::use_query_map;

use super::Debugger;
use crate::{
    api::assignments::get_submission_game,
    ui::{
        browser::Task,
        workshop::{opponent::WorkshopOpponent, write::normalise_newlines},
    },
};

pub fn open_the_submitted_game_in_url(debugger: Debugger) {
    let query = use_query_map();
    let task = Task::new();
    let asked = Memo::new(move |_| {
        let query = query.read();
        let submission = query.get_str("submission")?.parse::<SubmissionId>().ok()?;
        let maps =
            if query.get_str("maps") == Some("marking") { Maps::Marking } else { Maps::Practice };
        Some((submission, maps, query.get_str("number")?.parse::<i32>().ok()?))
    });
    Effect::new(move || {
        let Some((submission, maps, number)) = asked.get() else { return };
        task.start(async move {
            match get_submission_game(submission, maps, number).await {
                Ok(SubmissionReplay { record, seat, code, opponent }) => {
                    // Only the server can play the hidden bot.
                    let opponent =
                        opponent.map_or(debugger.opponent.get_untracked(), WorkshopOpponent::House);
                    debugger.review_series_game(
                        record,
                        seat,
                        normalise_newlines(&code).into(),
                        opponent,
                    );
                }
                Err(error) => debugger.error.set(Some(error.code)),
            }
        });
    });
}
