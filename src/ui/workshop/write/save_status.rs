//! The line that says whether the bot is saved, and what to do if not.

use kob_protocol::ErrorCode;

use super::{
    BotDocument, Event,
    conflict::Conflict,
    model::{Session, Status},
};
use crate::ui::{
    components::{ErrorNote, SignInFirst},
    prelude::*,
};

#[component]
pub fn SaveStatus(document: BotDocument) -> impl IntoView {
    let i18n = use_i18n();
    let session = document.session;
    let is_guest = Viewer::get().id.get_untracked().is_none();
    let status = Memo::new(move |_| match &session.read().document.status {
        // A guest's draft is simply their work.
        Status::Restored if is_guest => Status::Idle,
        status => status.clone(),
    });
    let storage_failed = Memo::new(move |_| session.read().storage_failed);
    let conflicts = Memo::new(move |_| session.read().document.conflicts());
    let words = Memo::new(move |_| {
        let state = &session.read().document;
        match (status.get(), &state.stored) {
            _ if state.is_saving() => t_string!(i18n, bots.saving).to_owned(),
            (Status::Restored, _) => t_string!(i18n, bots.restored).to_owned(),
            (Status::Replaced(_), _) => t_string!(i18n, workshop.replaced).to_owned(),
            (Status::Deleted, _) => t_string!(i18n, workshop.deleted).to_owned(),
            _ if is_guest => t_string!(i18n, lesson.kept_here).to_owned(),
            _ if state.is_changed() => t_string!(i18n, bots.unsaved).to_owned(),
            (_, None) => t_string!(i18n, workshop.not_saved_yet).to_owned(),
            (_, Some(bot)) if bot.compile_error.is_some() => {
                t_string!(i18n, workshop.saved_but_broken, version = bot.version)
            }
            (_, Some(bot)) => t_string!(i18n, bots.saved, version = bot.version),
        }
    });
    let button = move |label: &'static str, event: Event| {
        view! {
        <button type="button" class="btn btn-link btn-sm" on:click=move |_| document.apply(event.clone())>{label}</button>
    }.into_any()
    };
    let follow_up = move || {
        match status.get() {
        Status::Restored => button(t_string!(i18n, bots.discard), Event::Discard),
        Status::Replaced(_) => button(t_string!(i18n, workshop.undo), Event::Undo),
        Status::Deleted => view! {
            <button type="button" class="btn btn-primary btn-sm" on:click=move |_| document.change(Session::save_as_new)>{t!(i18n, workshop.save_as_new)}</button>
        }.into_any(),
        // Leaving for the login page is safe only if the draft will be here afterwards.
        Status::Refused(ErrorCode::SignInRequired) if !storage_failed.get() => view! { <SignInFirst /> }.into_any(),
        Status::Refused(code) => view! {
            {button(t_string!(i18n, workshop.save_again), Event::Save)}
            <ErrorNote code />
        }.into_any(),
        Status::Idle => ().into_any(),
    }
    };
    view! {
        <div class="save-status">
            <span role="status">{words}</span>
            {follow_up}
            <Show when=move || !conflicts.read().is_empty()><Conflict document conflicts /></Show>
            <Show when=move || storage_failed.get()>
                <p class="alert alert-warning" role="alert">{t!(i18n, workshop.no_storage)}</p>
            </Show>
        </div>
    }
}
