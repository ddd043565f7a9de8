use kob_protocol::Player;
use kob_rules::{Record, RecordError, read_records};
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use crate::ui::{prelude::*, replay::Replay};

/// About 40,000 games.
const FILE_MIB: u32 = 16;

#[derive(Clone, PartialEq)]
enum FileError {
    TooLarge,
    Empty,
    Line(usize, RecordError),
}

/// Shows records from a file, which never leaves the browser.
#[component]
pub fn OpenRecordPage() -> impl IntoView {
    let i18n = use_i18n();
    let games = RwSignal::new(Vec::<Result<Record, FileError>>::new());
    let chosen = RwSignal::new(0);
    let open = move |event| {
        let field = event_target::<HtmlInputElement>(&event);
        let Some(file) = field.files().and_then(|files| files.get(0)) else { return };
        // Or Space would open the file picker again, and not pause the replay.
        _ = field.blur();
        spawn_local(async move {
            games.try_set(read(file).await);
            chosen.try_set(0);
        });
    };
    let picker = move || {
        let count = games.read().len();
        let choose = move |event| {
            if let Ok(number) = event_target_value(&event).parse::<usize>() {
                chosen.set(number.clamp(1, count) - 1);
            }
        };
        (count > 1).then(|| view! {
            <label>
                {move || t_string!(i18n, play.which_game, games = count)}
                <input class="form-control" type="number" min="1" max=count value="1" on:input=choose />
            </label>
        })
    };
    let replay = move || {
        Some(match games.read().get(chosen.get())?.clone() {
            Ok(record) => {
                let players = record.names.clone().map(|nickname| Player { nickname, ..Player::default() });
                view! { <Replay record players /> }.into_any()
            }
            Err(error) => view! { <p class="alert alert-danger" role="alert">{move || explain(i18n, &error)}</p> }.into_any(),
        })
    };

    view! {
        <Title text=t!(i18n, play.open_record) />
        <header class="page-head">
            <h1>{t!(i18n, play.open_record)}</h1>
            <div class="filters">
                <label>
                    {t!(i18n, play.record_file)}
                    <input class="form-control" type="file" on:change=open />
                </label>
                {picker}
            </div>
        </header>
        <div class="below-a-heading">{replay}</div>
    }
}

async fn read(file: File) -> Vec<Result<Record, FileError>> {
    if file.size() > f64::from(FILE_MIB << 20) {
        return vec![Err(FileError::TooLarge)];
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let text = text.unwrap_or_default();
    let games = read_records(&text)
        .map(|(line, record)| record.map_err(|cause| FileError::Line(line, cause)));
    let games: Vec<_> = games.collect();
    if games.is_empty() { vec![Err(FileError::Empty)] } else { games }
}

fn explain(i18n: I18n, error: &FileError) -> String {
    match error {
        FileError::TooLarge => t_string!(i18n, play.file_too_large, limit = FILE_MIB),
        FileError::Empty => t_string!(i18n, play.file_empty).to_owned(),
        FileError::Line(line, cause) => t_string!(
            i18n,
            play.bad_record,
            line,
            cause = crate::wording::record_error(i18n.get_locale(), cause)
        ),
    }
}
