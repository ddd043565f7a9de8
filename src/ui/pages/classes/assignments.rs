//! A class's list of assignments.

use kob_protocol::{Class, ClassRole, ListedAssignment, OwnResult};
use leptos::ev::SubmitEvent;

use super::staff::ClassState;
use crate::{
    api::{
        assignments::{copy_assignments, list_assignments},
        classes::list_classes,
    },
    ui::{
        components::{
            Deadline, DeadlineField, Empty, Polled, Requests, SubmitButton, Submitted, with_offset,
        },
        pages::assignments::{Downloads, mark_badge},
        prelude::*,
    },
};

pub const POLL_MS: u32 = 15_000;

#[component]
pub fn AssignmentList(assignments: Polled<Vec<ListedAssignment>>) -> impl IntoView {
    let i18n = use_i18n();
    let row = move |ListedAssignment { assignment, own }| {
        let deadline = own.as_ref().map_or(assignment.deadline, |own| own.deadline.clone());
        view! {
            <li>
                <a class="grow" href=format!("/assignments/{}", assignment.id)>{assignment.name}</a>
                {own.map(|own| own_standing(i18n, own))}
                <span><Deadline at=deadline /></span>
            </li>
        }
    };
    let list = move |all: Vec<_>| match all.is_empty() {
        true => view! { <Empty text=t!(i18n, assignment.none) /> }.into_any(),
        false => {
            view! { <ul class="rows">{all.into_iter().map(row).collect_view()}</ul> }.into_any()
        }
    };
    view! { {assignments.note()}{move || assignments.value.get().map(list)} }
}

fn own_standing(i18n: I18n, own: OwnResult) -> AnyView {
    match own.mark.filter(|mark| mark.score.is_some()) {
        Some(mark) => mark_badge(i18n, &mark),
        None if own.attempts == 0 => view! { <span class="badge text-bg-warning">{t!(i18n, assignment.not_submitted)}</span> }.into_any(),
        None => view! { <span class="badge text-bg-primary">{t!(i18n, assignment.submitted)}</span> }.into_any(),
    }
}

#[component]
pub fn StaffAssignments(state: ClassState) -> impl IntoView {
    let i18n = use_i18n();
    let id = state.id;
    let assignments = Polled::new(None, POLL_MS, move || list_assignments(id));
    view! {
        <section class="panel">
            <div class="turn-head mb-2">
                <h2>{t!(i18n, assignment.assignments)}</h2>
                <a class="btn btn-primary" hidden=state.is_archived href=format!("/assignments/new?class={id}")>{t!(i18n, assignment.create)}</a>
            </div>
            <AssignmentList assignments />
        </section>
        <section class="panel">
            <h2>{t!(i18n, assignment.gradebook)}</h2>
            <p>{t!(i18n, assignment.gradebook_about)}</p>
            <div class="actions"><Downloads path=format!("/api/classes/gradebook?id={id}") /></div>
        </section>
        {(!state.is_archived).then(|| view! { <CopyAssignments state on_copy=assignments.refresh /> })}
    }
}

#[component]
fn CopyAssignments(state: ClassState, on_copy: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let classes = Polled::once(list_classes);
    let is_a_source =
        move |class: &Class| class.id != state.id && class.role.is_some_and(ClassRole::is_staff);
    let sources = Memo::new(move |_| {
        classes.value.get().into_iter().flatten().filter(is_a_source).collect::<Vec<_>>()
    });
    let copied = RwSignal::new(None);
    let copy = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let Ok(from) = form.text("from").parse() else { return };
        requests.send(
            copy_assignments(from, state.id, with_offset(&form.text("deadline"))),
            move |copies| {
                copied.set(Some(copies.len()));
                on_copy.run(());
            },
        );
    };
    view! {
        <form class="panel" hidden=move || sources.read().is_empty() on:submit=copy>
            <h2>{t!(i18n, assignment.copy_from)}</h2>
            <p>{t!(i18n, assignment.copy_about)}</p>
            <div class="field-row">
                <label>
                    {t!(i18n, assignment.other_class)}
                    <select class="form-select" name="from">
                        <For each=move || sources.get() key=|class| class.id let(class)><option value=class.id.0>{class.name}</option></For>
                    </select>
                </label>
                <DeadlineField label=t!(i18n, assignment.first_deadline) days_ahead=7 />
            </div>
            {requests.note()}
            <div class="actions">
                <SubmitButton label=t!(i18n, assignment.copy) requests />
                <span role="status">{move || copied.get().map(|number| t_string!(i18n, assignment.copied, number))}</span>
            </div>
        </form>
    }
}
