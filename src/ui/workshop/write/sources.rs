//! Code that comes from, or goes to, somewhere else: house bots and files.

use js_sys::Uint8Array;
use kob_protocol::{CODE_BYTES, ErrorCode, House};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement, HtmlSelectElement};

use super::{Document, as_in_a_field};
use crate::{
    api::workshop::house_source,
    ui::{
        browser::{Task, download},
        prelude::*,
    },
    wording,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trouble {
    NotText,
    Empty,
    Refused(ErrorCode),
}

#[component]
pub fn Sources(document: Document) -> impl IntoView {
    let (i18n, task, trouble) = (use_i18n(), Task::new(), RwSignal::new(None));
    let take = move |code: Result<String, Trouble>| {
        let question = untrack(|| t_string!(i18n, workshop.replace_question));
        trouble.set(code.map(|code| document.import_code(&code, question)).err());
    };
    let start_from = move |event| {
        let select = event_target::<HtmlSelectElement>(&event);
        let Ok(house) = select.value().parse::<House>() else { return };
        select.set_value("");
        task.start(async move {
            take(house_source(house).await.map_err(|error| Trouble::Refused(error.code)))
        });
    };
    let upload = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        // Or choosing the same file again, once it has changed, would do nothing.
        input.set_value("");
        task.start(async move { take(read(file).await) });
    };
    let save_file = move |_| {
        let text = document.text.read_untracked();
        download(&format!("{}.rhai", text.title.trim()), &text.code);
    };
    let explain = move |trouble| match trouble {
        Trouble::NotText => t_string!(i18n, workshop.not_utf8),
        Trouble::Empty => t_string!(i18n, workshop.empty_file),
        Trouble::Refused(code) => wording::error(i18n.get_locale(), code),
    };

    view! {
        <select class="form-select form-select-sm w-auto" aria-label=t!(i18n, workshop.start_from) on:change=start_from>
            <option value="">{t!(i18n, workshop.start_from)}</option>
            {House::ALL.map(|house| view! { <option>{house.name()}</option> })}
        </select>
        <label class="btn btn-light btn-sm upload">
            {t!(i18n, workshop.upload)}
            <input type="file" class="visually-hidden" accept=".rhai,.txt" on:change=upload />
        </label>
        <button type="button" class="btn btn-light btn-sm" on:click=save_file>{t!(i18n, workshop.download)}</button>
        {move || trouble.get().map(|trouble| view! { <p class="alert alert-danger whole-row" role="alert">{explain(trouble)}</p> })}
    }
}

async fn read(file: File) -> Result<String, Trouble> {
    // Line ends of two bytes can double the size of a file that fits.
    if file.size() > 4.0 * CODE_BYTES as f64 {
        return Err(Trouble::Refused(ErrorCode::CodeLength));
    }
    let bytes = JsFuture::from(file.array_buffer()).await.map_err(|_| Trouble::NotText)?;
    code_in(&Uint8Array::new(&bytes).to_vec())
}

fn code_in(file: &[u8]) -> Result<String, Trouble> {
    let text = str::from_utf8(file).ok().filter(|text| !text.contains('\0'));
    let code = as_in_a_field(text.ok_or(Trouble::NotText)?.trim_start_matches('\u{feff}'));
    match code.len() {
        0 => Err(Trouble::Empty),
        1..=CODE_BYTES => Ok(code),
        _ => Err(Trouble::Refused(ErrorCode::CodeLength)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_windows_reads_as_a_clean_one() {
        assert_eq!(code_in("\u{feff}// 蛇\r\nUP\r\n".as_bytes()).unwrap(), "// 蛇\nUP\n");
        assert_eq!(code_in("\r\n".repeat(CODE_BYTES).as_bytes()).unwrap().len(), CODE_BYTES);
    }

    #[test]
    fn other_encodings_are_refused_and_not_garbled() {
        for file in [&b"\xff\xfef\0n\0"[..], b"f\0n\0", b"// \xc9\xdf"] {
            assert_eq!(code_in(file), Err(Trouble::NotText));
        }
    }
}
