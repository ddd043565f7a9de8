//! The dialogs in which staff move a deadline, give an extension, or override a mark.

use kob_protocol::{StudentResult, UserId};
use leptos::{ev::SubmitEvent, html};

use super::Shown;
use crate::{
    api::assignments::{extend, move_deadline, override_mark},
    ui::{
        components::{
            Checkbox, DeadlineField, Polled, Requests, SubmitButton, Submitted, student_name,
            with_offset,
        },
        prelude::*,
    },
};

/// It is open for as long as it is on the page, so its fields start afresh each time.
#[component]
fn Dialog(on_close: Callback<()>, children: Children) -> impl IntoView {
    let i18n = use_i18n();
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    view! {
        <dialog class="panel adjust" node_ref=dialog on:close=move |_| on_close.run(())>
            {children()}
            <form method="dialog" class="text-end"><button class="btn btn-light">{t!(i18n, site.cancel)}</button></form>
        </dialog>
    }
}

#[component]
fn MapsWarning(shown: Shown) -> impl IntoView {
    let i18n = use_i18n();
    view! { <p class="alert alert-warning" hidden=move || !shown.view.read().assignment.is_released>{t!(i18n, assignment.maps_seen)}</p> }
}

#[component]
pub fn MoveDeadline(shown: Shown, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let is_open = RwSignal::new(false);
    let close = Callback::new(move |()| is_open.set(false));
    let dialog = move || {
        let requests = Requests::new();
        let old = shown.view.read_untracked().assignment.clone();
        let save = move |event: SubmitEvent| {
            let form = Submitted::of(&event);
            let saved = move_deadline(
                shown.id,
                Some(with_offset(&form.text("deadline"))),
                Some(form.is_ticked("admits_late")),
            );
            requests.send(saved, move |_| {
                shown.polled.refresh.run(());
                on_change.run(());
                close.run(());
            });
        };
        view! {
            <Dialog on_close=close>
                <MapsWarning shown />
                <form on:submit=save>
                    <DeadlineField label=t!(i18n, assignment.deadline) value=old.deadline />
                    <Checkbox name="admits_late" label=t!(i18n, assignment.admit_late) is_ticked=old.admits_late />
                    <p class="prompt">{t!(i18n, assignment.move_about)}</p>
                    {requests.note()}
                    <SubmitButton label=t!(i18n, bots.save) requests />
                </form>
            </Dialog>
        }
    };
    view! {
        <button class="btn btn-light" on:click=move |_| is_open.set(true)>{t!(i18n, assignment.change_deadline)}</button>
        <Show when=move || is_open.get()>{dialog()}</Show>
    }
}

#[component]
pub fn AdjustStudent(
    shown: Shown,
    results: Polled<Vec<StudentResult>>,
    adjusted: RwSignal<Option<UserId>>,
) -> impl IntoView {
    let close = Callback::new(move |()| adjusted.set(None));
    let on_change = Callback::new(move |()| {
        results.refresh.run(());
        close.run(());
    });
    let dialog = move |user: UserId| {
        let result =
            results.value.get_untracked()?.into_iter().find(|result| result.user == Some(user))?;
        Some(view! { <Dialog on_close=close><StudentForms shown user result on_change /></Dialog> })
    };
    view! { <For each=move || adjusted.get() key=|user| *user children=dialog /> }
}

#[component]
fn StudentForms(
    shown: Shown,
    user: UserId,
    result: StudentResult,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let id = shown.id;
    let StudentResult { username, real_name, extension, mark, .. } = result;
    let done = move |()| on_change.run(());
    let give_extension = move |event: SubmitEvent| {
        let deadline = with_offset(&Submitted::of(&event).text("deadline"));
        requests.send(extend(id, user, Some(deadline)), done);
    };
    let set_mark = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        requests.send(
            override_mark(id, user, form.text("score").parse().ok(), form.text("note")),
            done,
        );
    };
    let has_extension = extension.is_some();
    let is_overridden = mark.override_note.is_some();
    let deadline =
        extension.unwrap_or_else(|| shown.view.read_untracked().assignment.deadline.clone());
    view! {
        <h2>{student_name(real_name, username)}</h2>
        {requests.note()}
        <MapsWarning shown />
        <form on:submit=give_extension>
            <DeadlineField label=t!(i18n, assignment.own_deadline) value=deadline />
            <div class="actions">
                <SubmitButton label=t!(i18n, assignment.extend) requests />
                <button type="button" class="btn btn-light" hidden=!has_extension on:click=move |_| requests.send(extend(id, user, None), done)>{t!(i18n, assignment.take_back)}</button>
            </div>
        </form>
        <form on:submit=set_mark>
            <label>{t!(i18n, assignment.mark)}<input class="form-control" type="number" name="score" min="0" max="100" step="any" required value=mark.score.map(|score| score.to_string()) /></label>
            <label>{t!(i18n, assignment.note_label)}<input class="form-control" name="note" required maxlength="2000" value=mark.override_note /></label>
            <div class="actions">
                <SubmitButton label=t!(i18n, assignment.override_it) requests />
                <button type="button" class="btn btn-light" hidden=!is_overridden on:click=move |_| requests.send(override_mark(id, user, None, String::new()), done)>{t!(i18n, assignment.take_back)}</button>
            </div>
        </form>
    }
}
