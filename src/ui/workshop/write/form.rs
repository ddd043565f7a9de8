use kob_protocol::{ErrorCode, Failure};
use leptos::ev::SubmitEvent;

use super::{Document, conflict::Conflict, document::Notice, editor::CodeEditor, sources::Sources};
use crate::ui::{
    components::{ErrorNote, FailureNote, SignInFirst, sign_in_link, textarea_html},
    prelude::*,
    progress::{lesson_in_the_address, link_that_brings_the_bot},
};

/// `run_failure` is underlined when the code compiles.
#[component]
pub fn BotForm(document: Document, run_failure: Memo<Option<Failure>>) -> impl IntoView {
    let (i18n, first) = (use_i18n(), document.text.get_untracked());
    let Document { id, compile_error, editor, .. } = document;
    let (is_guest, lesson) = (Viewer::get().id.get_untracked().is_none(), lesson_in_the_address());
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
    let shown_error = Memo::new(move |_| compile_error.get());

    view! {
        <Title text=name />
        <h1 class="visually-hidden">{name}</h1>
        // Without `autocomplete`, Firefox would fill in the old text on a reload, with no word of
        // which version it was made from.
        <form class="bot-form" method="post" autocomplete="off" action=move || if id.get().is_some() { "/api/bots/update" } else { "/api/bots/create" } on:submit=submit on:input=move |_| document.edited()>
            <input type="hidden" name="id" value=move || id.get().map(|id| id.0) />
            <input type="hidden" name="base_version" value=document.version />
            <div class="fields">
                <input class="form-control" name="title" required value=first.title node_ref=document.title aria-label=t!(i18n, bots.title) placeholder=t!(i18n, bots.title) />
                <textarea class="form-control" name="description" rows="1" inner_html=textarea_html(&first.description) node_ref=document.description aria-label=t!(i18n, bots.description) placeholder=t!(i18n, workshop.public_description) />
            </div>
            <div class="actions">
                <SaveButton />
                <Sources document />
                <a href="/docs#bot-api" target="_blank">{t!(i18n, bots.reference)}</a>
                {move || id.get().map(|id| view! { <a href=format!("/bots/{id}")>{t!(i18n, workshop.bot_page)}</a> })}
            </div>
            <CodeEditor handle=editor code=first.code failure=Signal::derive(move || compile_error.get().or(run_failure.get())) />
            {move || shown_error.get().map(|failure| view! { <FailureNote failure on_jump=Callback::new(move |place| editor.go_to(place)) /> })}
            <Status document />
        </form>
    }
}

#[component]
fn SaveButton() -> impl IntoView {
    let (i18n, lesson) = (use_i18n(), lesson_in_the_address());
    let register =
        move || sign_in_link("/register", &link_that_brings_the_bot(lesson.get().unwrap_or(1)));
    match Viewer::get().id.get_untracked() {
        Some(_) => view! { <button class="btn btn-primary btn-sm" title="Ctrl+S">{t!(i18n, bots.save)}</button> }.into_any(),
        None => view! { <a class="btn btn-light btn-sm" href=register>{t!(i18n, lesson.register_to_keep)}</a> }.into_any(),
    }
}

#[component]
fn Status(document: Document) -> impl IntoView {
    let (i18n, notice) = (use_i18n(), Memo::new(move |_| document.notice.get()));
    let is_guest = Viewer::get().id.get_untracked().is_none();
    let words = move || match (notice.get(), document.stored.read().as_ref()) {
        (Notice::Saving, _) => t_string!(i18n, bots.saving).to_owned(),
        (Notice::Restored, _) => t_string!(i18n, bots.restored).to_owned(),
        (Notice::Replaced(_), _) => t_string!(i18n, workshop.replaced).to_owned(),
        _ if is_guest => t_string!(i18n, lesson.kept_here).to_owned(),
        _ if document.is_changed.get() => t_string!(i18n, bots.unsaved).to_owned(),
        (_, None) => t_string!(i18n, workshop.not_saved_yet).to_owned(),
        (_, Some(bot)) if bot.compile_error.is_some() => {
            t_string!(i18n, workshop.saved_but_broken, version = bot.version)
        }
        (_, Some(bot)) => t_string!(i18n, bots.saved, version = bot.version),
    };
    let sequel = move || {
        match notice.get() {
        Notice::Restored => view! {
            <button type="button" class="btn btn-link btn-sm" on:click=move |_| document.discard_changes()>{t!(i18n, bots.discard)}</button>
        }.into_any(),
        Notice::Replaced(old) => view! {
            <button type="button" class="btn btn-link btn-sm" on:click=move |_| document.replace_code(&old)>{t!(i18n, workshop.undo)}</button>
        }.into_any(),
        // Leaving for the login page is safe only if the draft will be here afterwards.
        Notice::Refused(ErrorCode::SignInRequired) if !document.storage_failed.get() => view! { <SignInFirst /> }.into_any(),
        Notice::Refused(code) => view! { <ErrorNote code /> }.into_any(),
        Notice::Conflict(theirs) => view! { <Conflict document theirs=*theirs /> }.into_any(),
        Notice::None | Notice::Saving => ().into_any(),
    }
    };
    view! {
        <div class="save-status">
            <span role="status">{words}</span>
            {sequel}
            <Show when=move || document.storage_failed.get()>
                <p class="alert alert-warning" role="alert">{t!(i18n, workshop.no_storage)}</p>
            </Show>
        </div>
    }
}
