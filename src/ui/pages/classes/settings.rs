//! What only a class's teacher can do: rename it, hand it over, archive it and delete it.

use leptos::ev::SubmitEvent;

use super::staff::ClassState;
use crate::{
    api::classes::{archive_class, delete_class, hand_over_class, list_members, rename_class},
    ui::{
        browser::use_go_to,
        components::{Confirm, Polled, Requests, SubmitButton, Submitted},
        prelude::*,
    },
};

#[component]
pub fn ClassSettings(state: ClassState, name: String, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let id = state.id;
    let rename = move |event: SubmitEvent| {
        requests
            .send(rename_class(id, Submitted::of(&event).text("name")), move |_| on_change.run(()))
    };
    let heir = RwSignal::new(String::new());
    view! {
        <section class="panel">
            <form class="filters" hidden=state.is_archived on:submit=rename>
                <label>{t!(i18n, class.its_name)}<input class="form-control" name="name" required value=name /></label>
                <SubmitButton label=t!(i18n, class.rename) requests />
            </form>
            <div class="filters">
                <label>
                    {t!(i18n, class.heirs_username)}
                    <input class="form-control" autocapitalize="none" on:input=move |event| heir.set(event_target_value(&event)) />
                </label>
                <Confirm
                    label=t!(i18n, class.hand_over)
                    question=move || t_string!(i18n, class.hand_over_question, name = heir.get())
                    on_confirm=move |()| requests.send(hand_over_class(id, heir.get()), move |()| on_change.run(()))
                />
            </div>
            {requests.note()}
        </section>
        <EndOfTerm state on_change />
    }
}

#[component]
fn EndOfTerm(state: ClassState, on_change: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let ClassState { id, is_archived, .. } = state;
    let members = Polled::once(move || list_members(id));
    let accounts =
        move || members.value.read().iter().flatten().filter(|member| member.made_here).count();
    view! {
        <section class="panel">
            <h2>{t!(i18n, class.end_of_term)}</h2>
            <p>{t!(i18n, class.archive_about)}</p>
            <div class="actions">
                <button class="btn btn-light" on:click=move |_| requests.send(archive_class(id, !is_archived), move |_| on_change.run(()))>
                    {move || if is_archived { t_string!(i18n, class.unarchive) } else { t_string!(i18n, class.archive) }}
                </button>
                <Show when=move || is_archived && members.value.read().is_some()>
                    <Confirm
                        label=t!(i18n, class.delete)
                        question=move || t_string!(i18n, class.delete_question, accounts = accounts())
                        on_confirm=move |()| requests.send(delete_class(id), move |()| go_to("/classes"))
                    />
                </Show>
            </div>
            {requests.note()}
        </section>
    }
}
