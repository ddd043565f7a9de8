//! Small helpers over the browser. Call them from effects and event handlers: the server has none
//! of this.

use std::rc::Rc;

use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::{Interval, Timeout};
use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_navigate;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{Event, File, HtmlElement, HtmlTextAreaElement, KeyboardEvent, Storage, Worker};

// What web/loader.ts offers.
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
    #[wasm_bindgen(method, js_name = showError)]
    pub fn show_error(this: &Editor, line: u32, column: u32, message: &str);
    #[wasm_bindgen(method, js_name = clearError)]
    pub fn clear_error(this: &Editor);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, line: u32, column: u32);
    #[wasm_bindgen(js_namespace = kob, js_name = openDiff)]
    pub fn open_diff(parent: &HtmlElement, before: &str, after: &str, unchanged: &str) -> Widget;
    #[wasm_bindgen(method)]
    pub fn close(this: &Widget);

    #[wasm_bindgen(js_namespace = kob)]
    pub fn download(name: &str, text: &str);
    /// Posts the file, and gives the reply's body.
    #[wasm_bindgen(js_namespace = kob, catch)]
    pub async fn upload(path: &str, file: &File) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_namespace = kob, js_name = tellOfSignOut)]
    pub fn tell_other_tabs_of_sign_out();
    #[wasm_bindgen(js_namespace = kob)]
    pub fn cores() -> usize;
    #[wasm_bindgen(js_namespace = kob, js_name = startWorker)]
    pub fn start_worker() -> Worker;
}

/// Milliseconds on a clock that never jumps.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

/// 53 of them. They are not secret.
pub fn random_bits() -> u64 {
    (js_sys::Math::random() * 2f64.powi(53)) as u64
}

/// `None` if the browser allows none.
pub fn local_storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn stored_names() -> impl Iterator<Item = String> {
    local_storage().into_iter().flat_map(|storage| {
        (0..storage.length().unwrap_or(0)).filter_map(move |index| storage.key(index).ok()?)
    })
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|media| media.matches())
}

pub fn wants_less_motion() -> bool {
    media_matches("(prefers-reduced-motion: reduce)")
}

/// Holds a browser resource until it is replaced or its component goes, and then drops it. On the
/// server it stays empty.
pub struct Held<T: 'static>(StoredValue<Option<SendWrapper<Rc<T>>>>);

impl<T> Clone for Held<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Held<T> {}

impl<T> Held<T> {
    pub fn new() -> Self {
        Self(StoredValue::new(None))
    }

    pub fn set(self, resource: T) {
        self.0.try_update_value(|held| held.replace(SendWrapper::new(Rc::new(resource))));
    }

    pub fn release(self) {
        self.0.try_update_value(Option::take);
    }

    pub fn get(self) -> Option<Rc<T>> {
        self.0.try_with_value(|held| held.as_deref().cloned()).flatten()
    }
}

impl Held<Timeout> {
    /// Runs `action` later, in place of whatever was to run.
    pub fn after(self, milliseconds: f64, action: impl FnOnce() + 'static) {
        self.set(Timeout::new(milliseconds.max(0.0).ceil() as u32, action));
    }
}

/// Work that is dropped where it stands when it is stopped or replaced, or its component goes.
#[derive(Clone, Copy)]
pub struct Task(Held<Running>);

struct Running(AbortHandle);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Task {
    pub fn new() -> Self {
        Self(Held::new())
    }

    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.start_boxed(Box::pin(work));
    }

    /// Not generic, so that the page bundle holds it once.
    fn start_boxed(self, work: LocalBoxFuture<'static, ()>) {
        let (work, handle) = abortable(work);
        self.0.set(Running(handle));
        spawn_local(async move { _ = work.await });
    }

    pub fn stop(self) {
        self.0.release();
    }
}

/// Runs `refresh` at intervals while `wanted` holds and the tab is on show, but never twice at
/// once. What it returns runs it now.
pub fn poll<F: Future<Output = ()> + 'static>(
    every_ms: u32,
    wanted: impl Fn() -> bool + 'static,
    refresh: impl Fn() -> F + Copy + Send + Sync + 'static,
) -> Callback<()> {
    let (task, timer, is_out) = (Task::new(), Held::new(), StoredValue::new(false));
    let at_once = move || {
        is_out.set_value(true);
        task.start(async move {
            refresh().await;
            is_out.set_value(false);
        });
    };
    let when_due = move || {
        if !is_out.get_value() && !document().hidden() {
            at_once();
        }
    };
    Effect::new(move || match wanted() {
        true => timer.set(Interval::new(every_ms, when_due)),
        false => timer.release(),
    });
    Callback::new(move |()| at_once())
}

/// Goes to a path on this site.
pub fn navigator() -> impl Fn(&str) + Copy + Send + Sync + 'static {
    let navigate = StoredValue::new(use_navigate());
    move |path| navigate.with_value(|navigate| navigate(path, Default::default()))
}

/// Listens on the window for as long as the component lasts.
pub fn on_window(name: &'static str, handler: impl Fn(&Event) + 'static) {
    fn listen(name: &'static str, handler: Rc<dyn Fn(&Event)>) {
        let listener = Held::new();
        Effect::new(move || {
            let (options, handler) =
                (EventListenerOptions::enable_prevent_default(), handler.clone());
            listener.set(EventListener::new_with_options(&window(), name, options, move |event| {
                handler(event)
            }));
        });
    }
    listen(name, Rc::new(handler));
}

/// Hears the key presses that are not shortcuts, and not meant for a form field.
pub fn on_key_down(handler: impl Fn(&KeyboardEvent) + 'static) {
    on_window("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let in_field = target_matches(
            key,
            "input:not([type=range], [type=checkbox]), select, textarea, .cm-editor *",
        );
        if !(in_field || key.ctrl_key() || key.alt_key() || key.meta_key()) {
            handler(key);
        }
    });
}

pub fn target_matches(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    target.is_some_and(|element| element.matches(selector) == Ok(true))
}

/// [`now`] as a signal that ticks while `running` holds.
pub fn ticking_clock(running: impl Fn() -> bool + Send + Sync + 'static) -> ReadSignal<f64> {
    let (time, set_time) = signal(0.0);
    let (running, timer) = (Memo::new(move |_| running()), Held::new());
    Effect::new(move || {
        set_time.set(now());
        if running.get() {
            timer.set(Interval::new(100, move || set_time.set(now())));
        } else {
            timer.release();
        }
    });
    time
}
