//! What stands in the editor's place for a bot that is not in Rhai.

use kob_protocol::BotKind;

use super::{BotDocument, Event};
use crate::ui::{
    components::{ModuleFacts, ModulePicker, RemoteFacts, Requests, textarea_html, upload_module},
    prelude::*,
};

/// The form keeps a hidden field for the code, so that saving, drafts and conflicts work as for any bot.
#[component]
pub fn NoEditor(document: BotDocument) -> impl IntoView {
    let i18n = use_i18n();
    let requests = Requests::new();
    let upload = move |file| {
        requests.send(upload_module(file), move |code| document.apply(Event::Restore(code)))
    };
    let facts = match document.kind {
        BotKind::Remote => (move || view! { <RemoteFacts own_title=document.stored.get().map(|bot| bot.title) /> }).into_any(),
        _ => view! {
            {move || document.code.get().parse().ok().map(|module| view! { <ModuleFacts module /> })}
            <ModulePicker label=t!(i18n, bots.upload_version) class="btn btn-primary btn-sm" requests on_file=upload />
            {requests.note()}
        }
        .into_any(),
    };
    view! {
        <div class="no-editor">{facts}</div>
        <textarea name="code" hidden node_ref=document.editor.field inner_html=textarea_html(&document.text().code) />
    }
}
