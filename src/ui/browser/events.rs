use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent, MouseEvent};

use super::Scoped;

/// Listens on the window for as long as the component lasts.
pub fn on_window(name: &'static str, handler: impl Fn(&Event) + 'static) {
    // Not generic, so that the page bundle holds it once.
    fn listen(name: &'static str, handler: Rc<dyn Fn(&Event)>) {
        let listener = Scoped::new();
        Effect::new(move || {
            let options = EventListenerOptions::enable_prevent_default();
            let handler = handler.clone();
            listener.set(EventListener::new_with_options(&window(), name, options, move |event| {
                handler(event)
            }));
        });
    }
    listen(name, Rc::new(handler));
}

/// Listens for key presses, except shortcuts and those meant for a form field or text that scrolls.
pub fn on_key_down(handler: impl Fn(&KeyboardEvent) + 'static) {
    on_window("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let in_field = target_matches(
            key,
            "input:not([type=range], [type=checkbox]), select, textarea, .cm-editor *, .lesson, .splitter",
        );
        if !(in_field || key.ctrl_key() || key.alt_key() || key.meta_key()) {
            handler(key);
        }
    });
}

/// The key of a Ctrl or Cmd shortcut, in lower case. In a layout with no Latin letters, it is the
/// letter that the key has on an American keyboard.
pub fn shortcut_key(event: &KeyboardEvent) -> Option<String> {
    if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
        return None;
    }
    let (key, code) = (event.key(), event.code());
    let is_latin = key.len() == 1;
    let letter = code.strip_prefix("Key").filter(|_| !is_latin);
    Some(letter.unwrap_or(&key).to_ascii_lowercase())
}

pub fn target_matches(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    target.is_some_and(|element| element.matches(selector) == Ok(true))
}

/// A control that is clicked with a pointer keeps the focus, and would take the next Space for itself.
/// One that was reached with the keyboard keeps both.
pub fn release_focus_after_clicks_on(selector: &'static str) {
    on_window("click", move |event| {
        let is_pointer = event.dyn_ref::<MouseEvent>().is_some_and(|click| click.detail() > 0);
        let focused =
            document().active_element().and_then(|element| element.dyn_into::<HtmlElement>().ok());
        if let Some(control) =
            focused.filter(|control| is_pointer && control.matches(selector) == Ok(true))
        {
            _ = control.blur();
        }
    });
}
