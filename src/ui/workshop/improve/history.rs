//! A bot's versions, what changed in each, and going back to one.

use std::sync::Arc;

use kob_protocol::{Bot, BotId, ErrorCode, Listing, PAGE_SIZE, VersionSummary};

use crate::{
    api::{
        Reply,
        workshop::{delete_versions, get_version, list_versions},
    },
    ui::{
        components::{Confirm, LocalTime, Requests, loaded_in_place},
        prelude::*,
        workshop::write::{BotDocument, Diff, Event, normalise_newlines},
    },
};

#[component]
pub fn History(document: BotDocument) -> impl IntoView {
    let i18n = use_i18n();
    move || match document.id.get() {
        Some(id) => view! { <VersionList document id /> }.into_any(),
        None => view! { <p class="prompt">{t!(i18n, workshop.history_about)}</p> }.into_any(),
    }
}

#[component]
fn VersionList(document: BotDocument, id: BotId) -> impl IntoView {
    let i18n = use_i18n();
    let page = RwSignal::new(1);
    let chosen = RwSignal::new(document.version.get_untracked());
    Effect::new(move || chosen.set(document.version.get()));
    let versions = Resource::new(
        move || (page.get(), document.version.get(), document.oldest_version.get()),
        move |(page, ..)| list_versions(id, Some(page)),
    );
    let requests = Requests::new();
    let deleted = move |after: Bot| {
        document.apply(Event::Refreshed(after));
        page.set(1);
    };
    let row = move |summary: VersionSummary| {
        let VersionSummary { version, compiles, created_at, .. } = summary;
        view! {
            <button class="btn btn-light btn-sm" aria-pressed=move || (chosen.get() == version).to_string() on:click=move |_| chosen.set(version)>
                <strong>{move || t_string!(i18n, workshop.version_number, version)}</strong>
                " "<LocalTime at=created_at />
                {(!compiles).then(|| view! { " "<span class="badge text-bg-warning">{t!(i18n, bots.broken)}</span> })}
            </button>
        }
    };
    let list = move |listing: Listing<VersionSummary>| {
        let Listing { items, total, page: this } = listing;
        view! {
            <button class="btn btn-link btn-sm" hidden={this == 1} on:click=move |_| page.set(this - 1)>{t!(i18n, workshop.newer)}</button>
            {items.into_iter().map(row).collect_view()}
            <button class="btn btn-link btn-sm" hidden={this * PAGE_SIZE >= total} on:click=move |_| page.set(this + 1)>{t!(i18n, workshop.older)}</button>
        }
    };
    view! {
        <div class="history">
            <div class="versions">
                <div class="delete-older" hidden={move || chosen.get() <= document.oldest_version.get()}>
                    <Confirm
                        label=t!(i18n, workshop.delete_older)
                        question=move || t_string!(i18n, workshop.delete_older_question, version = chosen.get())
                        on_confirm=move |()| requests.send(delete_versions(id, chosen.get()), deleted)
                    />
                </div>
                {loaded_in_place(versions, list)}
            </div>
            <div>
                <Changes document id version=chosen />
                {requests.note()}
            </div>
        </div>
    }
}

#[component]
fn Changes(document: BotDocument, id: BotId, version: RwSignal<i32>) -> impl IntoView {
    let i18n = use_i18n();
    let against_draft = RwSignal::new(false);
    let codes =
        Resource::new(move || version.get(), move |version| fetch_with_previous(id, version));
    let show = move |(version, before, code): (i32, String, String)| {
        let code = StoredValue::new(Arc::<str>::from(normalise_newlines(&code)));
        let restore = move |_| document.apply(Event::Restore(code.get_value().to_string()));
        let mode_button = move |this: bool, label: Signal<&'static str>| {
            view! {
                <button class="btn btn-light btn-sm" aria-pressed=move || (against_draft.get() == this).to_string() on:click=move |_| against_draft.set(this)>{label}</button>
            }
        };
        view! {
            <div class="actions">
                <div class="btn-group">
                    {mode_button(false, Signal::derive(t!(i18n, workshop.its_changes)))}
                    {mode_button(true, Signal::derive(t!(i18n, workshop.changes_since)))}
                </div>
                <button class="btn btn-primary btn-sm" disabled=move || *code.read_value() == document.code.get() on:click=restore>
                    {move || t_string!(i18n, workshop.restore, version)}
                </button>
            </div>
            {move || if against_draft.get() {
                view! { <Diff before=code.read_value().to_string() after=document.code /> }
            } else {
                view! { <Diff before=before.clone() after=Signal::stored(code.get_value()) /> }
            }}
        }
    };
    loaded_in_place(codes, show)
}

/// The version's number, the code of the version before it, and its own code.
async fn fetch_with_previous(id: BotId, version: i32) -> Reply<(i32, String, String)> {
    let previous = if version > 1 { Some(get_version(id, version - 1).await) } else { None };
    let before = match previous {
        Some(Ok(previous)) => previous.code,
        Some(Err(error)) if error.code != ErrorCode::VersionDeleted => return Err(error),
        _ => String::new(),
    };
    Ok((version, before, get_version(id, version).await?.code))
}
