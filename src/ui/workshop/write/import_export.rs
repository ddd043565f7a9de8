//! Code that comes from, or goes to, somewhere else: house bots and files.

use js_sys::Uint8Array;
use kob_protocol::{CODE_BYTES, ErrorCode, House, Problem, other_language_of_file};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlSelectElement};

use super::{BotDocument, normalise_newlines};
use crate::{
    api::workshop::house_source,
    ui::{
        browser::{Task, download, use_go_to},
        components::{TextWithCode, create_module_bot, take_chosen_file},
        prelude::*,
    },
    wording,
};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, PartialEq)]
enum ImportError {
    NotText,
    Empty,
    OtherLanguage(&'static str),
    Refused(ErrorCode),
}

#[component]
pub fn ImportExport(document: BotDocument) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let task = Task::new();
    let error = RwSignal::new(None);
    let import = move |code: Result<String, ImportError>| {
        let question = untrack(|| t_string!(i18n, workshop.replace_question));
        match code {
            Ok(code) => {
                document.import_code(&code, question);
                error.set(None);
            }
            Err(cause) => error.set(Some(cause)),
        }
    };
    let start_from = move |event| {
        let select = event_target::<HtmlSelectElement>(&event);
        let Ok(house) = select.value().parse::<House>() else { return };
        select.set_value("");
        task.start(async move {
            let code = house_source(house).await;
            import(code.map_err(|error| ImportError::Refused(error.code)));
        });
    };
    let upload = move |event| {
        let Some(file) = take_chosen_file(&event) else { return };
        if !file.name().to_lowercase().ends_with(".wasm") {
            return task.start(async move { import(read(file).await) });
        }
        // A module becomes a bot of its own.
        task.start(async move {
            match create_module_bot(file).await {
                Ok(id) => go_to(&format!("/bots/{id}/edit")),
                Err(refusal) => error.set(Some(ImportError::Refused(refusal.code))),
            }
        });
    };
    let save_file = move |_| {
        let text = document.text();
        download(&format!("{}.rhai", text.title.trim()), &text.code);
    };
    let explain = move |error| match error {
        ImportError::NotText => t_string!(i18n, workshop.not_utf8).to_owned(),
        ImportError::Empty => t_string!(i18n, workshop.empty_file).to_owned(),
        ImportError::OtherLanguage(language) => wording::problem(
            i18n.get_locale(),
            &Problem::OtherLanguage { language: language.to_owned() },
        ),
        ImportError::Refused(code) => wording::error(i18n.get_locale(), code).to_owned(),
    };

    view! {
        <select class="form-select form-select-sm w-auto" aria-label=t!(i18n, workshop.start_from) on:change=start_from>
            <option value="">{t!(i18n, workshop.start_from)}</option>
            {House::ALL.map(|house| view! { <option>{house.name()}</option> })}
        </select>
        <label class="btn btn-light btn-sm upload">
            {t!(i18n, workshop.upload)}
            <input type="file" class="visually-hidden" accept=".rhai,.txt,.wasm" on:change=upload />
        </label>
        <button type="button" class="btn btn-light btn-sm" on:click=save_file>{t!(i18n, workshop.download)}</button>
        {move || error.get().map(|error| view! { <p class="alert alert-danger whole-row" role="alert"><TextWithCode text=explain(error) /></p> })}
    }
}

async fn read(file: File) -> Result<String, ImportError> {
    if let Some(language) = other_language_of_file(&file.name()) {
        return Err(ImportError::OtherLanguage(language));
    }
    // Only a rough check, to avoid reading a huge file: CRLF line ends can double one that fits.
    if file.size() > 4.0 * CODE_BYTES as f64 {
        return Err(ImportError::Refused(ErrorCode::CodeLength));
    }
    let bytes = JsFuture::from(file.array_buffer()).await.map_err(|_| ImportError::NotText)?;
    decode_code(&Uint8Array::new(&bytes).to_vec())
}

fn decode_code(file: &[u8]) -> Result<String, ImportError> {
    let text = str::from_utf8(file).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or(ImportError::NotText)?;
    let code = normalise_newlines(text.trim_start_matches(BYTE_ORDER_MARK));
    match code.len() {
        0 => Err(ImportError::Empty),
        1..=CODE_BYTES => Ok(code),
        _ => Err(ImportError::Refused(ErrorCode::CodeLength)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_windows_reads_as_a_clean_one() {
        assert_eq!(decode_code("\u{feff}// 蛇\r\nUP\r\n".as_bytes()).unwrap(), "// 蛇\nUP\n");
        assert_eq!(decode_code("\r\n".repeat(CODE_BYTES).as_bytes()).unwrap().len(), CODE_BYTES);
    }

    #[test]
    fn other_encodings_are_refused_and_not_garbled() {
        for file in [&b"\xff\xfef\0n\0"[..], b"f\0n\0", b"// \xc9\xdf"] {
            assert_eq!(decode_code(file), Err(ImportError::NotText));
        }
    }
}
