//! The form that holds the editor.

use kob_protocol::{AssignmentId, BotKind, Failure};
use leptos::ev::SubmitEvent;
use leptos_router::hooks::use_query_map;

use super::{
    BotDocument, Event, editor::CodeEditor, import_export::ImportExport, no_editor::NoEditor,
    offers::Offers, problems::ProblemList, save_status::SaveStatus,
};
use crate::ui::{
    components::{link_leading_back, textarea_html},
    lessons::link_that_brings_the_bot,
    prelude::*,
    workshop::tools::{Tool, Tools},
};

/// `run_failure` is underlined.
#[component]
pub fn BotForm(
    document: BotDocument,
    tools: Tools,
    run_failure: Memo<Option<Failure>>,
) -> impl IntoView {
    let i18n = use_i18n();
    let first = document.text();
    let id = document.id;
    let is_guest = Viewer::get().id.get_untracked().is_none();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !is_guest {
            document.apply(Event::Save);
        }
    };
    let name = move || match document.stored.read().as_ref() {
        Some(bot) => bot.title.clone(),
        None if tools.lesson.get().is_some() => t_string!(i18n, lesson.lessons).to_owned(),
        None => t_string!(i18n, bots.create).to_owned(),
    };
    let assignment = use_query_map()
        .read_untracked()
        .get_str("assignment")
        .and_then(|id| id.parse::<AssignmentId>().ok());
    let is_rhai = document.kind == BotKind::Rhai;
    let page_label = move || match document.kind {
        BotKind::Remote => t_string!(i18n, bots.its_page),
        _ => t_string!(i18n, workshop.bot_page),
    };
    let has_files = move || tools.has(Tool::Files);

    view! {
        <Title text=name />
        <h1 class="visually-hidden">{name}</h1>
        // Without `autocomplete`, Firefox would fill in the old text on a reload, and we could not
        // tell which version that text was made from.
        <form class="bot-form" method="post" autocomplete="off" action=move || if id.get().is_some() { "/api/bots/update" } else { "/api/bots/create" } on:submit=submit on:input=move |_| document.edited()>
            <input type="hidden" name="id" value=move || id.get().map(|id| id.0) />
            <input type="hidden" name="base_version" value=document.version />
            <div class="fields" hidden=move || !has_files()>
                <input class="form-control form-control-sm" name="title" required value=first.title node_ref=document.title aria-label=t!(i18n, bots.title) placeholder=t!(i18n, bots.title) />
                <textarea class="form-control form-control-sm" name="description" rows="1" inner_html=textarea_html(&first.description) node_ref=document.description aria-label=t!(i18n, bots.description) placeholder=t!(i18n, workshop.public_description) />
            </div>
            <div class="actions">
                <SaveButton tools />
                <Show when=move || is_rhai && has_files()><ImportExport document /></Show>
                {assignment.map(|id| view! { <a href=format!("/assignments/{id}")>{t!(i18n, assignment.back_to_it)}</a> })}
                <a href="/docs/bot-api" target="_blank" hidden=move || !is_rhai || !tools.has(Tool::Reference)>{t!(i18n, bots.reference)}</a>
                <a href="/docs/languages" target="_blank" hidden={document.kind != BotKind::Wasm}>{t!(i18n, bots.other_languages)}</a>
                {move || id.get().map(|id| match tools.lesson.get() {
                    Some(_) => view! { <a href=format!("/bots/{id}/edit")>{t!(i18n, lesson.full_workshop)}</a> },
                    None => view! { <a href=format!("/bots/{id}")>{page_label}</a> },
                }.into_any())}
            </div>
            <Offers document />
            {if is_rhai { view! { <CodeEditor document run_failure /> }.into_any() } else { view! { <NoEditor document /> }.into_any() }}
            <ProblemList document />
            <SaveStatus document />
        </form>
    }
}

#[component]
fn SaveButton(tools: Tools) -> impl IntoView {
    let i18n = use_i18n();
    let register = move || {
        link_leading_back("/register", &link_that_brings_the_bot(tools.lesson.get().unwrap_or(1)))
    };
    match Viewer::get().id.get_untracked() {
        Some(_) => view! { <button class="btn btn-primary btn-sm" title="Ctrl+S">{t!(i18n, bots.save)}</button> }.into_any(),
        None => view! { <a href=register>{t!(i18n, lesson.register_to_keep)}</a> }.into_any(),
    }
}
