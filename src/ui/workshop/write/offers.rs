//! Drafts that this tab has not taken up: another tab's, or those of a bot that was deleted.

use js_sys::Date;
use kob_protocol::Timestamp;

use super::{BotDocument, model::StoredDraft};
use crate::ui::{components::LocalTime, prelude::*};

#[component]
pub fn Offers(document: BotDocument) -> impl IntoView {
    let i18n = use_i18n();
    // One at a time, so that they leave room for the code.
    let first = Memo::new(move |_| document.session.read().offers.first().cloned());
    move || {
        let StoredDraft { name, draft, written_at, .. } = first.get()?;
        let at = Timestamp(Date::new(&written_at.into()).to_iso_string().into());
        let taken = name.clone();
        let title = draft.text.title;
        let words = if document.session.read_untracked().is_of_a_deleted_bot(&name) {
            t_string!(i18n, workshop.deleted_bots_draft, title)
        } else {
            t_string!(i18n, workshop.other_draft, title)
        };
        let discard = move |_| {
            if window().confirm_with_message(t_string!(i18n, workshop.discard_draft_question))
                == Ok(true)
            {
                document.session.write().discard_offer(&name);
            }
        };
        Some(view! {
            <p class="alert alert-primary offer">
                {words}" "<LocalTime at />" "
                <button type="button" class="btn btn-light btn-sm" on:click=move |_| document.change(|session| session.take_offer(&taken))>{t!(i18n, workshop.open_draft)}</button>" "
                <button type="button" class="btn btn-light btn-sm" on:click=discard>{t!(i18n, workshop.discard_draft)}</button>
            </p>
        })
    }
}
