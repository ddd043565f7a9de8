//! The Review tab: the blunders of the game on the board, and games from a file.

use futures::FutureExt;
use kob_protocol::ErrorCode;
use kob_rules::Blunder;

use super::Debugger;
use crate::ui::{
    prelude::*,
    replay::{BlunderList, Blunders, PinBlunder, RecordFile, RecordPicker},
    workshop::improve::PinnedTests,
};

#[component]
pub fn ReviewPanel(debugger: Debugger, tests: PinnedTests, file: RecordFile) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { trace, variation, playback, workers, is_busy, document, .. } = debugger;
    let blunders = Blunders::new(variation);
    let finished = Memo::new(move |_| {
        let record = &trace.read().record;
        (!is_busy.get() && record.loser.is_some()).then(|| record.clone())
    });
    Effect::new(move || match finished.get() {
        Some(record) => blunders.find(workers, record),
        None => blunders.forget(),
    });
    // Another tab would have no way back from the line.
    on_cleanup(move || {
        if let Some(blunder) = variation.try_update(Option::take).flatten() {
            playback.seek(blunder.turn - 1);
        }
    });

    let pin: PinBlunder = Callback::new(move |(blunder, name): (Blunder, String)| {
        let turn = trace.read_untracked().turns.get(&(blunder.turn - 1)).cloned();
        async move {
            tests
                .add(
                    turn.ok_or(ErrorCode::NotFound)?.request.clone(),
                    name,
                    blunder.better_digits(),
                )
                .await
        }
        .boxed_local()
    });
    let is_saved = move || document.id.get().is_some();
    let pinner = Callback::new(move |blunder: Blunder| {
        let trace = trace.read_untracked();
        // A pin holds the bot's memory, so the bot must have been run that far.
        let was_run = blunder.seat == trace.seat && trace.turns.contains_key(&(blunder.turn - 1));
        (is_saved() && was_run).then_some(pin)
    });
    view! {
        <p class="prompt" hidden=move || finished.read().is_some()>{t!(i18n, analysis.review_about)}</p>
        <BlunderList blunders playback pinner />
        <p class="prompt" hidden=move || is_saved() || blunders.found().is_empty()>{t!(i18n, workshop.save_to_pin)}</p>
        <div class="filters"><RecordPicker file /></div>
        {file.error_note(i18n)}
    }
}
