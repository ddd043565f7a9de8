//! Everyone in a class, with what staff can do for each.

use kob_protocol::{ClassId, ClassRole, Member, Slips};
use leptos::{ev::SubmitEvent, html};

use super::{import::Import, role_name, staff::ClassState};
use crate::{
    api::classes::{
        add_assistant, get_class, list_members, remove_member, renew_link, reset_passwords,
        set_real_name,
    },
    ui::{
        components::{Confirm, CopyLink, Polled, Requests, student_name},
        prelude::*,
    },
};

const POLL_MS: u32 = 5000;

#[component]
pub fn People(state: ClassState, key: String) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let ClassState { id, is_teacher, is_archived, .. } = state;
    let polled = Polled::new(None, POLL_MS, move || list_members(id));
    let refresh = polled.refresh;
    let members = Memo::new(move |_| polled.value.get().unwrap_or_default());
    let field = NodeRef::<html::Input>::new();
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(field) = field.get_untracked() else { return };
        requests.send(add_assistant(id, field.value()), move |()| {
            field.set_value("");
            refresh.run(());
        });
    };
    let has_accounts = move || !is_archived && members.read().iter().any(|member| member.made_here);
    // Keyed, so that a refresh leaves an open question alone.
    let identity = |member: &Member| (member.id, member.role as u8, member.real_name.clone());
    view! {
        {(!is_archived).then(|| view! { <Import state on_import=refresh /><JoinLink id key /> })}
        <section class="panel people">
            <h2>{t!(i18n, class.people)}</h2>
            {(is_teacher && !is_archived).then(|| view! {
                <form class="filters" on:submit=add>
                    <label>{t!(i18n, class.assistants_username)}<input class="form-control" required autocapitalize="none" node_ref=field /></label>
                    <button class="btn btn-light">{t!(i18n, class.add_assistant)}</button>
                </form>
            })}
            <Show when=has_accounts>
                <Confirm
                    label=t!(i18n, class.new_slips)
                    question=move || t_string!(i18n, class.new_slips_question).to_owned()
                    on_confirm=move |()| requests.send(reset_passwords(id, None), move |slips| state.add_slips(slips.students))
                />
            </Show>
            {requests.note()}
            {polled.note()}
            <ul class="rows"><For each=move || members.get() key=identity children=move |member| view! { <Person state member refresh /> } /></ul>
        </section>
    }
}

#[component]
fn JoinLink(id: ClassId, key: String) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    // The tab may be opened again after a change, so it asks for the key rather than keep it.
    let class = Polled::new(None, POLL_MS, move || get_class(id, None));
    let key =
        Memo::new(move |_| class.value.get().and_then(|class| class.key).unwrap_or(key.clone()));
    view! {
        <section class="panel">
            <h2>{t!(i18n, class.join_link)}</h2>
            <p>{t!(i18n, class.join_link_about)}</p>
            <For each=move || [key.get()] key=String::clone let(key)><CopyLink path=format!("/classes/{id}?key={key}") /></For>
            <Confirm
                label=t!(i18n, class.renew_link)
                question=move || t_string!(i18n, class.renew_link_question).to_owned()
                on_confirm=move |()| requests.send(renew_link(id), move |_| class.refresh.run(()))
            />
            {requests.note()}
        </section>
    }
}

#[component]
fn Person(state: ClassState, member: Member, refresh: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let Member { id, username, real_name, role, made_here, .. } = member;
    let name = StoredValue::new(username.clone());
    let may_remove =
        !state.is_archived && role != ClassRole::Teacher && (state.is_teacher || !role.is_staff());
    let typed_name = RwSignal::new(real_name.clone());
    let show_slip = move |slips: Slips| state.add_slips(slips.students);
    view! {
        <li>
            <span class="grow">{student_name(real_name, username)}</span>
            <span class="badge text-bg-light">{move || role_name(i18n, role)}</span>
            {(!state.is_archived && !role.is_staff()).then(|| view! {
                <Confirm
                    label=t!(i18n, class.correct_name)
                    question=move || name.get_value()
                    on_confirm=move |()| requests.send(set_real_name(state.id, id, typed_name.get()), move |()| refresh.run(()))
                    is_destructive=false
                >
                    <label>
                        {t!(i18n, class.real_name)}
                        <input class="form-control" maxlength="200" value=typed_name.get_untracked() on:input=move |event| typed_name.set(event_target_value(&event)) />
                    </label>
                </Confirm>
            })}
            {(made_here && !state.is_archived).then(|| view! {
                <Confirm
                    label=t!(i18n, admin.reset_password)
                    question=move || t_string!(i18n, admin.reset_question, name = name.get_value())
                    on_confirm=move |()| requests.send(reset_passwords(state.id, Some(id)), show_slip)
                />
            })}
            {may_remove.then(|| view! {
                <Confirm
                    label=t!(i18n, class.remove)
                    question=move || t_string!(i18n, class.remove_question, name = name.get_value())
                    on_confirm=move |()| requests.send(remove_member(state.id, id), move |()| refresh.run(()))
                />
            })}
            {requests.note()}
        </li>
    }
}
