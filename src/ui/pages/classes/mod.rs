//! The list of a user's classes, and the page of one.

mod assignments;
mod competition;
mod grid;
mod import;
mod people;
mod settings;
mod slips;
mod staff;
mod student;

use kob_protocol::{Class, ClassId, ClassRole};
use leptos::{ev::SubmitEvent, html};
use leptos_router::hooks::use_query_map;

use self::{staff::StaffView, student::StudentView};
use crate::{
    api::classes::{create_class, get_class, list_classes},
    ui::{
        browser::use_go_to,
        components::{Empty, Requests, loaded, path_id},
        prelude::*,
    },
};

#[component]
pub fn ClassesPage() -> impl IntoView {
    let i18n = use_i18n();
    let may_create =
        Viewer::get().user.get_untracked().is_some_and(|user| user.teacher || user.admin);
    let classes = Resource::new(|| (), |()| list_classes());
    let list = move |classes: Vec<Class>| {
        if classes.is_empty() {
            return view! { <Empty text=t!(i18n, class.none) /> }.into_any();
        }
        let rows = classes.into_iter().map(|class| view! {
            <li>
                <a class="grow" href=format!("/classes/{}", class.id)>{class.name}</a>
                {class.archived.then(|| view! { <span class="badge text-bg-dark">{t!(i18n, class.archived)}</span> })}
                {class.role.map(|role| view! { <span class="badge text-bg-light">{move || role_name(i18n, role)}</span> })}
            </li>
        });
        view! { <ul class="rows">{rows.collect_view()}</ul> }.into_any()
    };
    view! {
        <Title text=t!(i18n, class.classes) />
        <header class="page-head"><h1>{t!(i18n, class.classes)}</h1></header>
        {may_create.then(NewClass)}
        <div class="panel">{loaded(classes, list)}</div>
    }
}

#[component]
fn NewClass() -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let name = NodeRef::<html::Input>::new();
    let create = move |event: SubmitEvent| {
        event.prevent_default();
        let name = name.get_untracked().map(|field| field.value()).unwrap_or_default();
        requests.send(create_class(name), move |class| {
            go_to(&format!("/classes/{}?tab=people", class.id))
        });
    };
    view! {
        <form class="panel filters" on:submit=create>
            <label>{t!(i18n, class.name)}<input class="form-control" required node_ref=name /></label>
            <button class="btn btn-primary" disabled=requests.is_pending>{t!(i18n, class.create)}</button>
            {requests.note()}
        </form>
    }
}

#[component]
pub fn ClassPage() -> impl IntoView {
    let i18n = use_i18n();
    let id = path_id::<ClassId>("id");
    let query = use_query_map();
    let key = Memo::new(move |_| query.read().get("key"));
    let class = Resource::new(
        move || (id.get(), key.get()),
        |(id, key)| async move { get_class(id?, key).await },
    );
    let on_change = Callback::new(move |()| class.refetch());
    // The inner closure makes Leptos build new elements for the class as it is after a change.
    loaded(class, move |class: Class| {
        move || {
            let class = class.clone();
            view! {
                <Title text=class.name.clone() />
                <header class="page-head">
                    <h1>{class.name.clone()}</h1>
                    {class.archived.then(|| view! { <span class="badge text-bg-dark">{t!(i18n, class.archived)}</span> })}
                </header>
                {if class.role.is_some_and(ClassRole::is_staff) {
                    view! { <StaffView class on_change /> }.into_any()
                } else {
                    view! { <StudentView class key=key.get_untracked() on_change /> }.into_any()
                }}
            }
        }
    })
}

fn role_name(i18n: I18n, role: ClassRole) -> &'static str {
    match role {
        ClassRole::Teacher => t_string!(i18n, class.teacher),
        ClassRole::Assistant => t_string!(i18n, class.assistant),
        ClassRole::Student => t_string!(i18n, class.student),
        ClassRole::Invited => t_string!(i18n, class.invited),
    }
}
