//! Pasting or uploading a roster, checking how it was understood, and importing it.

use kob_protocol::{
    ApiError, ClassId, ErrorCode, RosterColumns, RosterPreview, RosterRow, RowFate, WORKBOOK_BYTES,
};
use leptos::html;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use super::staff::ClassState;
use crate::{
    api::{
        Reply,
        classes::{import_roster, preview_roster},
    },
    ui::{
        browser::{Task, upload},
        components::{ErrorNote, Requests},
        prelude::*,
    },
};

/// The server takes a form with this much, even if every byte is percent-encoded.
const FILE_BYTES: f64 = 512.0 * 1024.0;

#[component]
pub fn Import(state: ClassState, on_import: Callback<()>) -> impl IntoView {
    let i18n = use_i18n();
    let field = NodeRef::<html::Textarea>::new();
    let requests = Requests::new();
    let task = Task::new();
    // The text is kept with its preview, so that what is imported is what was shown.
    let shown = RwSignal::new(None::<(String, RosterPreview)>);
    let error = RwSignal::new(None);
    let has_imported = RwSignal::new(false);
    let text = move || field.get_untracked().map(|field| field.value()).unwrap_or_default();
    let set_text = move |text: &str| _ = field.get_untracked().map(|field| field.set_value(text));
    let preview = move |chosen: RosterColumns| {
        task.start(async move {
            has_imported.set(false);
            let roster = text();
            let reply = preview_roster(
                state.id,
                roster.clone(),
                chosen.username,
                chosen.name,
                chosen.second_name,
                chosen.skip_first,
            )
            .await;
            error.set(reply.as_ref().err().map(|error| error.code));
            shown.set(reply.ok().map(|preview| (roster, preview)));
        });
    };
    let reading = Task::new();
    let open_file = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        shown.set(None);
        reading.start(async move {
            match text_of(file, state.id).await {
                Ok(text) => {
                    set_text(&text);
                    preview(RosterColumns::default());
                }
                Err(refusal) => error.set(Some(refusal.code)),
            }
        });
    };
    let import = move |_| {
        let Some((roster, RosterPreview { columns, .. })) = shown.get_untracked() else { return };
        requests.send(
            import_roster(
                state.id,
                roster,
                columns.username,
                columns.name,
                columns.second_name,
                columns.skip_first,
            ),
            move |slips| {
                state.add_slips(slips.students);
                on_import.run(());
                shown.set(None);
                set_text("");
                has_imported.set(true);
            },
        );
    };
    let is_ready = move || {
        shown
            .read()
            .as_ref()
            .is_some_and(|(_, preview)| preview.rows.iter().all(|row| !row.fate.is_bad()))
    };
    let on_choose = Callback::new(preview);
    view! {
        <section class="panel roster">
            <h2>{t!(i18n, class.add_students)}</h2>
            <label>
                {t!(i18n, class.roster_about)}
                <textarea class="form-control" rows="4" spellcheck="false" node_ref=field on:input=move |_| { task.stop(); shown.set(None); } />
            </label>
            <div class="actions">
                <label class="btn btn-light upload mb-0">
                    {t!(i18n, class.upload)}
                    <input type="file" class="visually-hidden" accept=".xlsx,.csv,.tsv,.txt" on:change=open_file />
                </label>
                <button class="btn btn-light" on:click=move |_| preview(RosterColumns::default())>{t!(i18n, class.preview)}</button>
                <button class="btn btn-primary" disabled=move || !is_ready() || requests.is_pending.get() on:click=import>{t!(i18n, class.import)}</button>
            </div>
            {move || error.get().map(|code| view! { <ErrorNote code /> })}
            {requests.note()}
            <p role="status" class="mb-0">
                {move || requests.is_pending.get().then(|| t_string!(i18n, class.importing))}
                {move || has_imported.get().then(|| t_string!(i18n, class.imported))}
            </p>
            {move || shown.get().map(|(_, preview)| view! { <Preview preview on_choose /> })}
        </section>
    }
}

/// Only the server can read a workbook.
async fn text_of(file: File, class: ClassId) -> Reply<String> {
    let name = file.name().to_lowercase();
    if [".xls", ".ods", ".numbers", ".et"].iter().any(|ending| name.ends_with(ending)) {
        return Err(ErrorCode::RosterNotXlsx.into());
    }
    if !name.ends_with(".xlsx") {
        if file.size() > FILE_BYTES {
            return Err(ErrorCode::RosterTooLong.into());
        }
        return JsFuture::from(file.text())
            .await
            .ok()
            .and_then(|text| text.as_string())
            .ok_or(ErrorCode::RosterEmpty.into());
    }
    if file.size() > WORKBOOK_BYTES as f64 {
        return Err(ErrorCode::RosterNotXlsx.into());
    }
    let reply = upload(&format!("/api/classes/read_xlsx?id={class}"), &file).await;
    let json = reply.ok().and_then(|json| json.as_string()).unwrap_or_default();
    serde_json::from_str(&json)
        .map_err(|_| serde_json::from_str::<ApiError>(&json).unwrap_or(ErrorCode::Offline.into()))
}

#[component]
fn Preview(preview: RosterPreview, on_choose: Callback<RosterColumns>) -> impl IntoView {
    let i18n = use_i18n();
    let RosterPreview { headings, columns, mut rows } = preview;
    let has_header = headings.iter().any(|heading| !heading.is_empty());
    let options = |chosen: Option<usize>| {
        let all = headings.iter().enumerate().map(|(index, heading)| view! {
            <option value=index prop:selected={chosen == Some(index)}>{format!("{} {heading}", index + 1)}</option>
        });
        view! { <option value="" prop:selected=chosen.is_none()>"—"</option>{all.collect_view()} }
    };
    let chosen = |event| event_target_value(&event).parse().ok();
    // The rows that need mending come first, since the list may be long.
    rows.sort_by_key(|row| !row.fate.is_bad());
    let row = move |RosterRow { number, username, real_name, fate }| {
        view! {
            <tr class:text-danger=fate.is_bad()><td>{number}</td><td>{username}</td><td>{real_name}</td><td>{move || describe(i18n, fate)}</td></tr>
        }
    };
    view! {
        <div class="filters">
            <label>
                {t!(i18n, class.username_column)}
                <select class="form-select" on:change=move |event| on_choose.run(RosterColumns { username: chosen(event), ..columns })>{options(columns.username)}</select>
            </label>
            <label>
                {t!(i18n, class.name_column)}
                <select class="form-select" disabled=columns.username.is_none() on:change=move |event| on_choose.run(RosterColumns { name: chosen(event), ..columns })>{options(columns.name)}</select>
            </label>
            <label>
                {t!(i18n, class.second_name_column)}
                <select class="form-select" disabled=columns.username.is_none() on:change=move |event| on_choose.run(RosterColumns { second_name: chosen(event), ..columns })>{options(columns.second_name)}</select>
            </label>
            <label class="fw-normal" hidden=has_header>
                <input type="checkbox" class="form-check-input" prop:checked=columns.skip_first on:change=move |event| on_choose.run(RosterColumns { skip_first: event_target_checked(&event), ..columns }) />
                " "{t!(i18n, class.skip_first)}
            </label>
        </div>
        {if columns.username.is_none() {
            view! { <ErrorNote code=ErrorCode::RosterColumns /> }.into_any()
        } else {
            view! {
                <div class="table-responsive" tabindex="0">
                    <table class="table">
                        <thead><tr><th>{t!(i18n, class.row)}</th><th>{t!(i18n, site.username)}</th><th>{t!(i18n, class.real_name)}</th><th>{t!(i18n, class.outcome)}</th></tr></thead>
                        <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
                    </table>
                </div>
            }.into_any()
        }}
    }
}

fn describe(i18n: I18n, fate: RowFate) -> String {
    match fate {
        RowFate::Repeats { row } => return t_string!(i18n, class.repeats, row),
        RowFate::NewAccount => t_string!(i18n, class.new_account),
        RowFate::Invite => t_string!(i18n, class.will_invite),
        RowFate::AlreadyIn => t_string!(i18n, class.already_in),
        RowFate::BadUsername => t_string!(i18n, class.bad_username),
        RowFate::RoundedNumber => t_string!(i18n, class.rounded_number),
        RowFate::BadName => t_string!(i18n, class.bad_name),
    }
    .to_owned()
}
