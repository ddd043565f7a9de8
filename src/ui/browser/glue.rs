//! Bindings to the JavaScript in web/loader.ts.

use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlElement, HtmlTextAreaElement, Worker};

#[wasm_bindgen]
extern "C" {
    pub type Widget;
    #[wasm_bindgen(extends = Widget)]
    pub type Editor;

    #[wasm_bindgen(js_namespace = kob, js_name = openEditor)]
    pub fn open_editor(field: &HtmlTextAreaElement) -> Editor;
    #[wasm_bindgen(method, js_name = setCode)]
    pub fn set_code(this: &Editor, code: &str);
    #[wasm_bindgen(method, js_name = setReference)]
    pub fn set_reference(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = showProblems)]
    pub fn show_problems(this: &Editor, json: &str, fix_label: &str);
    #[wasm_bindgen(method, js_name = showHeat)]
    pub fn show_heat(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = applyFix)]
    pub fn apply_fix(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, line: u32, column: u32);
    #[wasm_bindgen(js_namespace = kob, js_name = openDiff)]
    pub fn open_diff(parent: &HtmlElement, before: &str, after: &str, unchanged: &str) -> Widget;
    #[wasm_bindgen(method)]
    pub fn close(this: &Widget);

    #[wasm_bindgen(js_namespace = kob)]
    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_namespace = kob, js_name = download)]
    pub fn download_bytes(name: &str, bytes: js_sys::Uint8Array);
    /// Saves the file at `path`. If the server refuses, it gives the reply's body.
    #[wasm_bindgen(js_namespace = kob, js_name = downloadFrom, catch)]
    pub async fn download_from(path: &str) -> Result<JsValue, JsValue>;
    /// Posts the file, and gives the reply's body.
    #[wasm_bindgen(js_namespace = kob, catch)]
    pub async fn upload(path: &str, file: &File) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_namespace = kob, js_name = tellOfSignOut)]
    pub fn tell_other_tabs_of_sign_out();
    #[wasm_bindgen(js_namespace = kob)]
    pub fn cores() -> usize;
    #[wasm_bindgen(js_namespace = kob)]
    pub fn chime();
    #[wasm_bindgen(js_namespace = kob, js_name = startWorker)]
    pub fn start_worker() -> Worker;
}
