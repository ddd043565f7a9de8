//! A student's class work beside the board. It can be run and stepped through, but not changed.

mod games;
mod listing;

use kob_protocol::{ClassRole, ClassWork, GoalOpponent, Topic};

use self::{games::SubmittedGames, listing::Listing};
use super::{
    debug::{BoardPanel, Debugger, RunBar},
    opponent::WorkshopOpponent,
    splitter::{Side, Splitter},
    tabs::Tabs,
    tools::Tools,
    write::{BotDocument, normalise_newlines},
};
use crate::ui::{
    components::{FailureNote, SubmissionFacts, student_name, topic_name},
    prelude::*,
    workers::Workers,
};

#[component]
pub fn Review(work: ClassWork) -> impl IntoView {
    let i18n = use_i18n();
    let workers = Workers::new();
    Effect::new(move || workers.warm());
    let document = BotDocument::read_only(normalise_newlines(&work.code), workers);
    let tools = Tools { lesson: Memo::new(|_| None), is_read_only: true };
    let debugger = Debugger::new(document, tools, workers, work.budget);
    debugger.starter.set_value(work.starter.as_str().into());
    debugger.opponent.set(match work.opponent {
        GoalOpponent::House(house) => WorkshopOpponent::House(house),
        GoalOpponent::Starter => WorkshopOpponent::Starter,
    });

    let ClassWork {
        class,
        topic,
        assignment_name,
        username,
        real_name,
        last_error,
        submission,
        games,
        ..
    } = work.clone();
    let is_staff = class.role.is_some_and(ClassRole::is_staff);
    let name = Signal::derive(move || topic_name(i18n, topic, &assignment_name));
    let topic_page = match topic {
        Topic::Assignment(id) => Some(format!("/assignments/{id}")),
        Topic::Lesson(_) => None,
    };
    let on_jump = Callback::new(move |place| document.editor.go_to(place));
    view! {
        <Title text=move || name.get() />
        <div class="workshop review">
            <div class="writing">
                <div class="bot-form">
                    <header>
                        <h1>{student_name(real_name, username)}</h1>
                        <div class="actions">
                            <a href=format!("/classes/{}", class.id)>{class.name}</a>
                            <a href=topic_page>{name}</a>
                            {submission.clone().map(|submission| view! { <span class="prompt"><SubmissionFacts submission /></span> })}
                        </div>
                    </header>
                    {submission.map(|submission| view! { <SubmittedGames submission topic games is_own=!is_staff /> })}
                    <Listing work editor=document.editor may_comment=is_staff && !class.archived />
                    <div class="problems">{last_error.map(|failure| view! { <FailureNote failure on_jump /> })}</div>
                </div>
                <Tabs debugger />
            </div>
            <Splitter name="bench-width" side=Side::Right />
            <BoardPanel debugger><RunBar debugger own_bots=Vec::new() /></BoardPanel>
        </div>
    }
}
