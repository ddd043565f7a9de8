//! The words for how a game ended.

use kob_rules::{Loser, Reason, Seat};
use leptos_router::hooks::use_query_map;

use crate::ui::{announcer::announce, prelude::*};

/// The query that keeps a result out of sight until the replay has reached it.
pub const WITHOUT_RESULT: &str = "?result=hide";

pub fn url_hides_result() -> Memo<bool> {
    let query = use_query_map();
    Memo::new(move |_| query.read().get_str("result") == Some("hide"))
}

/// From the side of `seat`, or of a bystander.
pub fn verdict_text(i18n: I18n, loser: Option<Loser>, seat: Option<Seat>) -> &'static str {
    match (loser.map(Loser::winner), seat) {
        (None, _) => t_string!(i18n, play.no_result),
        (Some(None), _) => t_string!(i18n, play.draw),
        (Some(Some(winner)), Some(seat)) if winner == seat => t_string!(i18n, play.you_win),
        (Some(Some(_)), Some(_)) => t_string!(i18n, play.you_lose),
        (Some(Some(Seat::A)), None) => t_string!(i18n, play.blue_wins),
        (Some(Some(Seat::B)), None) => t_string!(i18n, play.red_wins),
    }
}

/// `reason` is `None` for a forfeit that another server recorded without one.
pub fn reason_text(i18n: I18n, loser: Option<Loser>, reason: Option<Reason>) -> String {
    let who = match loser {
        Some(Loser::A) => t_string!(i18n, play.blue),
        Some(Loser::B) => t_string!(i18n, play.red),
        Some(Loser::Both) => t_string!(i18n, play.both),
        None if reason == Some(Reason::Aborted) => return t_string!(i18n, play.aborted).to_owned(),
        None => return String::new(),
    };
    let what = match reason {
        Some(Reason::Crash) => t_string!(i18n, play.crash),
        Some(Reason::Timeout) => t_string!(i18n, play.timeout),
        Some(Reason::Resign) => t_string!(i18n, play.resigned),
        Some(Reason::BotError) => t_string!(i18n, play.bot_error),
        Some(Reason::BotBudget) => t_string!(i18n, play.bot_budget),
        Some(Reason::BotTime) => t_string!(i18n, play.bot_time),
        Some(Reason::BotMemory) => t_string!(i18n, play.bot_memory),
        Some(Reason::Aborted) | None => t_string!(i18n, play.forfeited),
    };
    t_string!(i18n, play.reason, who, what)
}

#[component]
pub fn ResultNote(
    loser: Option<Loser>,
    reason: Option<Reason>,
    seat: Option<Seat>,
) -> impl IntoView {
    let i18n = use_i18n();
    announce(move || {
        format!("{}. {}", verdict_text(i18n, loser, seat), reason_text(i18n, loser, reason))
    });
    view! {
        <div class="result">
            <h2>{move || verdict_text(i18n, loser, seat)}</h2>
            <p>{move || reason_text(i18n, loser, reason)}</p>
        </div>
    }
}
