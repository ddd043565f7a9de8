//! Choosing a game from a file of records, which never leaves the browser.

use kob_rules::{Record, RecordError, Seat, read_records};
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use crate::ui::prelude::*;

/// About 40,000 games.
const FILE_MIB: u32 = 16;

#[derive(Clone, PartialEq)]
pub enum FileError {
    TooLarge,
    NoLosses,
    Line(usize, RecordError),
}

type Game = Result<Record, FileError>;

#[derive(Clone, Copy)]
pub struct RecordFile {
    games: RwSignal<Vec<Game>>,
    /// Whose file it is: `kob match` gives its first bot seat A in the first game.
    subject: Memo<Option<String>>,
    only_losses: RwSignal<bool>,
    /// The indices of the games that the filter leaves.
    listed: Memo<Vec<usize>>,
    chosen: RwSignal<usize>,
}

impl RecordFile {
    pub fn new() -> Self {
        let games = RwSignal::new(Vec::<Game>::new());
        let subject = Memo::new(move |_| games.read().iter().flatten().next()?.names.a.clone());
        let only_losses = RwSignal::new(false);
        let listed = Memo::new(move |_| {
            let (games, subject) = (games.read(), subject.read());
            let is_a_loss = |game: &Game| {
                game.as_ref()
                    .is_ok_and(|record| record.is_lost_by(record.seat_of([subject.as_deref()])))
            };
            (0..games.len())
                .filter(|&index| !only_losses.get() || is_a_loss(&games[index]))
                .collect()
        });
        Self { games, subject, only_losses, listed, chosen: RwSignal::new(0) }
    }

    /// With the seat to look at it from. `None` until a file is opened.
    pub fn game(self) -> Option<Result<(Record, Seat), FileError>> {
        let games = self.games.read();
        let Some(&index) = self.listed.read().get(self.chosen.get()) else {
            return (!games.is_empty()).then_some(Err(FileError::NoLosses));
        };
        Some(games.get(index)?.clone().map(|record| {
            let seat = record.seat_of([self.subject.read().as_deref()]);
            (record, seat)
        }))
    }

    pub fn error_note(self, i18n: I18n) -> impl IntoView {
        move || {
            Some(
                view! { <p class="alert alert-danger" role="alert">{explain(i18n, &self.game()?.err()?)}</p> },
            )
        }
    }
}

#[component]
pub fn RecordPicker(file: RecordFile) -> impl IntoView {
    let i18n = use_i18n();
    let RecordFile { games, subject, only_losses, listed, chosen } = file;
    let open = move |event| {
        let field = event_target::<HtmlInputElement>(&event);
        let Some(file) = field.files().and_then(|files| files.get(0)) else { return };
        // Or Space would open the file picker again, and not pause the replay.
        _ = field.blur();
        spawn_local(async move {
            games.try_set(read(file).await);
            only_losses.try_set(false);
            chosen.try_set(0);
        });
    };
    let picker = move || {
        let count = listed.read().len();
        let choose = move |event| {
            if let Ok(number) = event_target_value(&event).parse::<usize>() {
                chosen.set(number.clamp(1, count) - 1);
            }
        };
        (count > 1).then(|| view! {
            <label>
                {move || t_string!(i18n, play.which_game, games = count)}
                <input class="form-control" type="number" min="1" max=count prop:value={move || chosen.get() + 1} on:input=choose />
            </label>
        })
    };
    let can_filter = move || games.read().len() > 1 && subject.read().is_some();
    let filter = move |event| {
        only_losses.set(event_target_checked(&event));
        chosen.set(0);
    };
    view! {
        <label>
            {t!(i18n, play.record_file)}
            <input class="form-control" type="file" on:change=open />
        </label>
        {picker}
        <label hidden=move || !can_filter()>
            <input type="checkbox" class="form-check-input" prop:checked=only_losses on:change=filter />
            " "{move || t_string!(i18n, analysis.only_losses, name = subject.get().unwrap_or_default())}
        </label>
    }
}

async fn read(file: File) -> Vec<Game> {
    if file.size() > f64::from(FILE_MIB << 20) {
        return vec![Err(FileError::TooLarge)];
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let text = text.unwrap_or_default();
    read_records(&text)
        .map(|(line, record)| record.map_err(|cause| FileError::Line(line, cause)))
        .collect()
}

fn explain(i18n: I18n, error: &FileError) -> String {
    match error {
        FileError::TooLarge => t_string!(i18n, play.file_too_large, limit = FILE_MIB),
        FileError::NoLosses => t_string!(i18n, analysis.no_losses).to_owned(),
        FileError::Line(line, cause) => t_string!(
            i18n,
            play.bad_record,
            line,
            cause = crate::wording::record_error(i18n.get_locale(), cause)
        ),
    }
}
