use super::{
    BotDocument, Diff, Event,
    model::{BotFields, Field},
};
use crate::ui::prelude::*;

/// Shown while some fields have been changed both here and in a save from elsewhere.
#[component]
pub fn Conflict(document: BotDocument, conflicts: Memo<Vec<Field>>) -> impl IntoView {
    let i18n = use_i18n();
    let version = document.version;
    let difference = move |field| {
        let theirs = document.stored.read().as_ref().map(BotFields::of).unwrap_or_default();
        let theirs = theirs[field].clone();
        match field {
            Field::Title => {
                view! { <p>{t_string!(i18n, workshop.title_conflict, theirs)}</p> }.into_any()
            }
            Field::Description => {
                view! { <p>{t_string!(i18n, workshop.description_conflict, theirs)}</p> }.into_any()
            }
            Field::Code => view! {
                <p>{t_string!(i18n, workshop.conflict, version = version.get())}</p>
                <Diff before=theirs after=document.code />
            }
            .into_any(),
        }
    };
    // The old code stays in the history. An old title does not.
    let keep_mine = move || match conflicts.read()[..] {
        [Field::Code] => t_string!(i18n, workshop.keep_both, version = version.get()),
        _ => t_string!(i18n, workshop.keep_mine).to_owned(),
    };
    view! {
        <div class="alert alert-warning conflict" role="alert">
            {move || conflicts.get().into_iter().map(difference).collect_view()}
            <div class="actions">
                <button type="button" class="btn btn-primary btn-sm" on:click=move |_| document.apply(Event::KeepMine)>{keep_mine}</button>
                <button type="button" class="btn btn-light btn-sm" on:click=move |_| document.apply(Event::TakeTheirs)>{t!(i18n, workshop.take_theirs)}</button>
            </div>
        </div>
    }
}
