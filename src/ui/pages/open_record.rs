use kob_protocol::BotKind;
use kob_protocol::Player;
use kob_rules::{Record, Seat};
use leptos::ev::SubmitEvent;

use crate::{
    api::bots::playable_bots,
    ui::{
        browser::{session_storage, use_go_to},
        components::{Polled, Submitted, colour_name},
        prelude::*,
        replay::{RECORD_TO_DEBUG, RecordFile, RecordPicker, Replay},
    },
};

#[component]
pub fn OpenRecordPage() -> impl IntoView {
    let i18n = use_i18n();
    let file = RecordFile::new();
    let is_signed_in = Viewer::get().id.get_untracked().is_some();
    let replay = move || {
        let (record, seat) = file.game()?.ok()?;
        let players = record.names.clone().map(|nickname| Player { nickname, ..Player::default() });
        let to_debug = record.clone();
        Some(
            view! { <Replay record players>{is_signed_in.then(|| view! { <DebugForm record=to_debug seat /> })}</Replay> },
        )
    };

    view! {
        <Title text=t!(i18n, play.open_record) />
        <header class="page-head">
            <h1>{t!(i18n, play.open_record)}</h1>
            <div class="filters"><RecordPicker file /></div>
        </header>
        <div class="below-a-heading">{file.error_note(i18n)}{replay}</div>
    }
}

/// Takes the record to the workshop of one of the viewer's bots.
#[component]
fn DebugForm(record: Record, seat: Seat) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let Polled { value: bots, error, .. } = Polled::once(playable_bots);
    let is_loading = move || bots.read().is_none() && error.read().is_none();
    let submit = move |event: SubmitEvent| {
        let bot = Submitted::of(&event).text("bot");
        if let (Some(storage), Ok(json)) = (session_storage(), serde_json::to_string(&record)) {
            _ = storage.set_item(RECORD_TO_DEBUG, &json);
        }
        go_to(&format!("/bots/{bot}/edit?record={seat:?}"));
    };
    let options = move || {
        bots.get()
            .unwrap_or_default()
            .into_iter()
            .filter(|bot| bot.kind != BotKind::Remote)
            .enumerate()
            .map(|(index, bot)| view! { <option value=bot.id.0 selected={index == 0}>{bot.title}</option> })
            .collect_view()
    };
    view! {
        <form class="actions" on:submit=submit>
            <select class="form-select form-select-sm" name="bot" aria-label=t!(i18n, analysis.debug_with)>{options}<option value="new">{t!(i18n, bots.create)}</option></select>
            <button class="btn btn-primary btn-sm" disabled=is_loading>{move || t_string!(i18n, analysis.debug, colour = colour_name(i18n, seat))}</button>
        </form>
    }
}
