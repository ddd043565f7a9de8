//! Everyone's marks for an assignment, as staff see them.

use kob_protocol::{Enrolment, StudentResult, UserId};

use super::{
    Downloads, Shown, Terms,
    adjusting::{AdjustStudent, MoveDeadline},
    mark_badge,
};
use crate::{
    api::assignments::{list_results, mark_again, release},
    ui::{
        components::{Confirm, LocalTime, Polled, Requests, SubmissionFacts, student_name},
        prelude::*,
    },
};

const POLL_MS: u32 = 4000;

#[component]
pub fn Results(shown: Shown) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let id = shown.id;
    let results = Polled::new(None, POLL_MS, move || list_results(id));
    let may_change = Memo::new(move |_| !shown.view.read().in_class.archived);
    let adjusted = RwSignal::new(None::<UserId>);
    let summary = move || {
        let all = results.value.get()?;
        let submitted = all.iter().filter(|result| result.submission.is_some()).count();
        let passed = all.iter().filter(|result| result.mark.passed).count();
        Some(t_string!(i18n, assignment.summary, students = all.len(), submitted, passed))
    };
    let rows = move || {
        results
            .value
            .get()
            .into_iter()
            .flatten()
            .map(|result| result_row(i18n, result, may_change.get(), adjusted))
            .collect_view()
    };
    let is_released = Memo::new(move |_| shown.view.read().assignment.is_released);
    let on_new_maps = RwSignal::new(false);
    view! {
        <section class="panel">
            <Terms shown />
            <div class="actions">
                <Downloads path=format!("/api/assignments/marks?id={id}") />
                <Show when=move || may_change.get()>
                    <MoveDeadline shown on_change=results.refresh />
                    <Confirm
                        label=t!(i18n, assignment.mark_again)
                        question=move || t_string!(i18n, assignment.mark_again_question).to_owned()
                        on_confirm=move |()| requests.send(mark_again(id, on_new_maps.get()), move |()| results.refresh.run(()))
                        is_destructive=false
                    >
                        <label class="fw-normal">
                            <input type="checkbox" class="form-check-input" on:change=move |event| on_new_maps.set(event_target_checked(&event)) />
                            " "{t!(i18n, assignment.on_new_maps)}
                        </label>
                    </Confirm>
                    <Confirm
                        label=move || if is_released.get() { t_string!(i18n, assignment.unrelease) } else { t_string!(i18n, assignment.release) }
                        question=move || t_string!(i18n, assignment.release_question).to_owned()
                        on_confirm=move |()| requests.send(release(id, !is_released.get()), move |()| shown.polled.refresh.run(()))
                        is_destructive=false
                    />
                </Show>
            </div>
            {requests.note()}
        </section>
        <section class="panel">
            <p class="summary">{summary}" "<span class="prompt">{t!(i18n, assignment.marks_about)}</span></p>
            {results.note()}
            <div class="table-responsive" tabindex="0">
                <table class="table class-table marks">
                    <thead>
                        <tr>
                            <th scope="col">{t!(i18n, class.student)}</th>
                            <th scope="col">{t!(i18n, assignment.mark)}</th>
                            <th scope="col">{t!(i18n, assignment.practice)}</th>
                            <th scope="col">{t!(i18n, assignment.forfeits)}</th>
                            <th scope="col">{t!(i18n, assignment.submitted)}</th>
                            <td></td>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
        </section>
        <AdjustStudent shown results adjusted />
    }
}

fn result_row(
    i18n: I18n,
    result: StudentResult,
    may_change: bool,
    adjusted: RwSignal<Option<UserId>>,
) -> impl IntoView {
    let StudentResult {
        user,
        username,
        real_name,
        enrolment,
        extension,
        attempts,
        submission,
        mark,
    } = result;
    let verdict = match (&submission, mark.score) {
        (_, Some(_)) => mark_badge(i18n, &mark),
        (None, None) => t_string!(i18n, assignment.not_submitted).into_any(),
        (Some(submission), None) if submission.counts => {
            t_string!(i18n, assignment.being_marked).into_any()
        }
        (Some(_), None) => t_string!(i18n, assignment.too_late).into_any(),
    };
    let absence = match enrolment {
        Enrolment::Enrolled => None,
        Enrolment::Invited => Some(t_string!(i18n, class.invited)),
        Enrolment::Left => Some(t_string!(i18n, assignment.has_left)),
        Enrolment::Deleted => Some(t_string!(i18n, assignment.account_deleted)),
    };
    let practice = submission
        .as_ref()
        .and_then(|submission| submission.practice.as_ref()?.score)
        .map(|score| score.to_string());
    let work = submission.as_ref().map(|submission| format!("/submissions/{}", submission.id));
    view! {
        <tr>
            <th scope="row">{student_name(real_name, username)}" "{absence.map(|text| view! { <span class="badge">{text}</span> })}</th>
            <td>{verdict}{mark.override_note.map(|note| view! { <div class="prompt note">{t_string!(i18n, assignment.set_by_staff)}" "{note}</div> })}</td>
            <td>{practice}{(attempts > 0).then(|| view! { <small>{format!(" ×{attempts}")}</small> })}</td>
            <td>{mark.played.map(|played| played.forfeits)}</td>
            <td>
                {submission.map(|submission| view! { <SubmissionFacts submission /> })}
                {extension.map(|at| view! { <div class="prompt">{t_string!(i18n, assignment.extended_until)}" "<LocalTime at /></div> })}
            </td>
            <td class="text-end">
                {work.map(|path| view! { <a class="btn btn-light btn-sm" href=path>{t!(i18n, bots.code)}</a> })}" "
                <button class="btn btn-light btn-sm" hidden=absence.is_some() || !may_change on:click=move |_| adjusted.set(user)>{t!(i18n, assignment.adjust)}</button>
            </td>
        </tr>
    }
}
