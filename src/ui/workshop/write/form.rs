//! The form that holds the editor, and the line that says whether it is saved.

use kob_protocol::{ErrorCode, Failure};
use leptos::ev::SubmitEvent;

use super::{
    BotDocument, conflict::Conflict, document::SaveStatus, editor::CodeEditor,
    import_export::ImportExport,
};
use crate::ui::{
    components::{ErrorNote, FailureNote, SignInFirst, sign_in_link, textarea_html},
    prelude::*,
    progress::{lesson_in_url, link_that_brings_the_bot},
};

/// The editor underlines the compile error or, if there is none, `run_failure`.
#[component]
pub fn BotForm(document: BotDocument, run_failure: Memo<Option<Failure>>) -> impl IntoView {
    let i18n = use_i18n();
    let first = document.text.get_untracked();
    let BotDocument { id, compile_error, editor, .. } = document;
    let is_guest = Viewer::get().id.get_untracked().is_none();
    let lesson = lesson_in_url();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !is_guest {
            document.start_saving();
        }
    };
    let name = move || match document.stored.read().as_ref() {
        Some(bot) => bot.title.clone(),
        None if lesson.get().is_some() => t_string!(i18n, lesson.lessons).to_owned(),
        None => t_string!(i18n, bots.create).to_owned(),
    };
    // A memo, so that the note is not rebuilt each time that the same error is found.
    let shown_error = Memo::new(move |_| compile_error.get());

    view! {
        <Title text=name />
        <h1 class="visually-hidden">{name}</h1>
        // Without `autocomplete`, Firefox would fill in the old text on a reload, and we could not
        // tell which version that text was made from.
        <form class="bot-form" method="post" autocomplete="off" action=move || if id.get().is_some() { "/api/bots/update" } else { "/api/bots/create" } on:submit=submit on:input=move |_| document.edited()>
            <input type="hidden" name="id" value=move || id.get().map(|id| id.0) />
            <input type="hidden" name="base_version" value=document.version />
            <div class="fields">
                <input class="form-control" name="title" required value=first.title node_ref=document.title aria-label=t!(i18n, bots.title) placeholder=t!(i18n, bots.title) />
                <textarea class="form-control" name="description" rows="1" inner_html=textarea_html(&first.description) node_ref=document.description aria-label=t!(i18n, bots.description) placeholder=t!(i18n, workshop.public_description) />
            </div>
            <div class="actions">
                <SaveButton />
                <ImportExport document />
                <a href="/docs/bot-api" target="_blank">{t!(i18n, bots.reference)}</a>
                {move || id.get().map(|id| view! { <a href=format!("/bots/{id}")>{t!(i18n, workshop.bot_page)}</a> })}
            </div>
            <CodeEditor handle=editor code=first.code failure=Signal::derive(move || compile_error.get().or(run_failure.get())) />
            {move || shown_error.get().map(|failure| view! { <FailureNote failure on_jump=Callback::new(move |place| editor.go_to(place)) /> })}
            <StatusLine document />
        </form>
    }
}

#[component]
fn SaveButton() -> impl IntoView {
    let i18n = use_i18n();
    let lesson = lesson_in_url();
    let register =
        move || sign_in_link("/register", &link_that_brings_the_bot(lesson.get().unwrap_or(1)));
    match Viewer::get().id.get_untracked() {
        Some(_) => view! { <button class="btn btn-primary btn-sm" title="Ctrl+S">{t!(i18n, bots.save)}</button> }.into_any(),
        None => view! { <a class="btn btn-light btn-sm" href=register>{t!(i18n, lesson.register_to_keep)}</a> }.into_any(),
    }
}

#[component]
fn StatusLine(document: BotDocument) -> impl IntoView {
    let i18n = use_i18n();
    let status = Memo::new(move |_| document.status.get());
    let is_guest = Viewer::get().id.get_untracked().is_none();
    let words = move || match (status.get(), document.stored.read().as_ref()) {
        (SaveStatus::Saving, _) => t_string!(i18n, bots.saving).to_owned(),
        (SaveStatus::Restored, _) => t_string!(i18n, bots.restored).to_owned(),
        (SaveStatus::Replaced(_), _) => t_string!(i18n, workshop.replaced).to_owned(),
        _ if is_guest => t_string!(i18n, lesson.kept_here).to_owned(),
        _ if document.is_changed.get() => t_string!(i18n, bots.unsaved).to_owned(),
        (_, None) => t_string!(i18n, workshop.not_saved_yet).to_owned(),
        (_, Some(bot)) if bot.compile_error.is_some() => {
            t_string!(i18n, workshop.saved_but_broken, version = bot.version)
        }
        (_, Some(bot)) => t_string!(i18n, bots.saved, version = bot.version),
    };
    let follow_up = move || {
        match status.get() {
        SaveStatus::Restored => view! {
            <button type="button" class="btn btn-link btn-sm" on:click=move |_| document.discard_changes()>{t!(i18n, bots.discard)}</button>
        }.into_any(),
        SaveStatus::Replaced(old) => view! {
            <button type="button" class="btn btn-link btn-sm" on:click=move |_| document.replace_code(&old)>{t!(i18n, workshop.undo)}</button>
        }.into_any(),
        // Leaving for the login page is safe only if the draft will be here afterwards.
        SaveStatus::Refused(ErrorCode::SignInRequired) if !document.storage_failed.get() => view! { <SignInFirst /> }.into_any(),
        SaveStatus::Refused(code) => view! { <ErrorNote code /> }.into_any(),
        SaveStatus::Conflict(theirs) => view! { <Conflict document theirs=*theirs /> }.into_any(),
        SaveStatus::None | SaveStatus::Saving => ().into_any(),
    }
    };
    view! {
        <div class="save-status">
            <span role="status">{words}</span>
            {follow_up}
            <Show when=move || document.storage_failed.get()>
                <p class="alert alert-warning" role="alert">{t!(i18n, workshop.no_storage)}</p>
            </Show>
        </div>
    }
}
