use kob_protocol::Bot;

use super::{BotDocument, Diff};
use crate::ui::prelude::*;

/// Shown when the bot was saved from elsewhere, as `theirs`, after the draft was begun.
#[component]
pub fn Conflict(document: BotDocument, theirs: Bot) -> impl IntoView {
    let i18n = use_i18n();
    let version = theirs.version;
    view! {
        <div class="alert alert-warning conflict" role="alert">
            <p>{move || t_string!(i18n, workshop.conflict, version)}</p>
            <Diff before=theirs.code after=document.code />
            <button type="button" class="btn btn-primary btn-sm" on:click=move |_| document.save_over(version)>
                {move || t_string!(i18n, workshop.keep_both, version)}
            </button>
        </div>
    }
}
