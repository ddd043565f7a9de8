//! A class as a student sees it, or someone who could become one.

use kob_protocol::{Class, ClassRole, Comment, Topic};
use leptos::ev::SubmitEvent;

use super::{
    assignments::{AssignmentList, POLL_MS},
    competition::Competition,
};
use crate::{
    api::{
        assignments::list_assignments,
        class_work::list_own_comments,
        classes::{join_class, leave_class},
    },
    ui::{
        browser::use_go_to,
        components::{CommentNote, Confirm, Polled, Requests, SubmitButton, Submitted, topic_name},
        lessons::NEXT_LESSON,
        prelude::*,
    },
};

#[component]
pub fn StudentView(class: Class, key: Option<String>, on_change: Callback<()>) -> impl IntoView {
    match class.role {
        Some(ClassRole::Student) => view! { <Attending class /> }.into_any(),
        _ => view! { <Joining class key on_change /> }.into_any(),
    }
}

#[component]
fn Joining(class: Class, key: Option<String>, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let Class { id, role, .. } = class;
    let join = move |event: SubmitEvent| {
        requests.send(join_class(id, key.clone(), Submitted::of(&event).text("name")), move |_| {
            on_change.run(())
        })
    };
    view! {
        <section class="panel">
            <p>{t!(i18n, class.what_staff_see)}</p>
            <p>{t!(i18n, class.what_is_kept)}</p>
            <form class="filters" on:submit=join>
                <label>{t!(i18n, class.your_name)}<input class="form-control" name="name" required maxlength="200" pattern=".*\\S.*" autocomplete="name" /></label>
                <SubmitButton label=t!(i18n, class.join) requests />
                <button type="button" class="btn btn-light" hidden=role.is_none() on:click=move |_| requests.send(leave_class(id), move |()| go_to("/classes"))>
                    {t!(i18n, class.decline)}
                </button>
            </form>
            {requests.note()}
        </section>
    }
}

#[component]
fn Attending(class: Class) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let Class { id, made_my_account, .. } = class;
    let me = Viewer::get().id.get_untracked().map(|me| me.to_string()).unwrap_or_default();
    let assignments = Polled::new(None, POLL_MS, move || list_assignments(id));
    let comments = Polled::new(None, POLL_MS, move || list_own_comments(id));
    let name_of = move |topic| {
        let all = assignments.value.read();
        let found =
            all.iter().flatten().find(|listed| Topic::Assignment(listed.assignment.id) == topic);
        topic_name(i18n, topic, found.map_or("", |listed| &listed.assignment.name))
    };
    let note = move |comment: Comment| {
        let topic = comment.topic;
        let work = format!("/classes/{id}/work?user={me}&topic={topic}");
        view! { <CommentNote comment quotes_the_line=true><a href=work>{move || name_of(topic)}</a></CommentNote> }
    };
    let newest_first = move || comments.value.get().unwrap_or_default().into_iter().rev();
    view! {
        <section class="panel">
            <div class="turn-head mb-2">
                <h2>{t!(i18n, assignment.assignments)}</h2>
                <a class="btn btn-light" href=NEXT_LESSON>{t!(i18n, lesson.lessons)}</a>
            </div>
            <AssignmentList assignments />
        </section>
        <section class="panel" hidden=move || newest_first().len() == 0>
            <h2>{t!(i18n, class.comments)}</h2>
            <For each=newest_first key=|comment| comment.id children=note />
        </section>
        <Competition id may_organise=false />
        <section class="panel">
            <h2>{t!(i18n, class.who_sees_what)}</h2>
            <p>{t!(i18n, class.what_staff_see)}</p>
            <p>{t!(i18n, class.what_is_kept)}</p>
            {if made_my_account {
                view! { <p class="mb-0">{t!(i18n, class.made_your_account)}</p> }.into_any()
            } else {
                view! {
                    <Confirm
                        label=t!(i18n, class.leave)
                        question=move || t_string!(i18n, class.leave_question).to_owned()
                        on_confirm=move |()| requests.send(leave_class(id), move |()| go_to("/classes"))
                    />
                }
                .into_any()
            }}
            {requests.note()}
        </section>
    }
}
