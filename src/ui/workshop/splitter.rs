//! The handle between two panes. Dragging it, or the arrow keys, resize one of them.

use leptos::{
    ev::{KeyboardEvent, PointerEvent},
    html,
};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::write::{Browser, ThisBrowser};
use crate::ui::prelude::*;

/// A pane's share of its parent, in percent.
const LEAST: f64 = 15.0;
const MOST: f64 = 70.0;
const KEY_STEP: f64 = 3.0;

/// Where the pane that it resizes is.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
    Below,
}

/// It sets the CSS variable `--NAME` on its parent to the pane's share in percent, and the browser remembers the size.
#[component]
pub fn Splitter(name: &'static str, side: Side) -> impl IntoView {
    let i18n = use_i18n();
    let handle = NodeRef::<html::Div>::new();
    let share = RwSignal::new(None::<f64>);
    let is_dragging = StoredValue::new(false);
    let parent = move || handle.get_untracked()?.parent_element()?.dyn_into::<HtmlElement>().ok();
    let storage_name = move || format!("pane/{name}");
    Effect::new(move || {
        share.set(ThisBrowser.read(&storage_name()).and_then(|text| text.parse().ok()))
    });
    Effect::new(move |_| {
        handle.track();
        let value = share.get().map(|share| share.to_string()).unwrap_or_default();
        HtmlElement::style(&parent()?).set_property(&format!("--{name}"), &value).ok()
    });
    let resize = move |wanted: f64| {
        let allowed = wanted.clamp(LEAST, MOST).round();
        ThisBrowser.write(&storage_name(), &allowed.to_string());
        share.set(Some(allowed));
    };
    let share_at = move |x: f64, y: f64| {
        let whole = parent()?.get_bounding_client_rect();
        Some(
            100.0
                * match side {
                    Side::Left => (x - whole.left()) / whole.width(),
                    Side::Right => (whole.right() - x) / whole.width(),
                    Side::Below => (whole.bottom() - y) / whole.height(),
                },
        )
    };
    let measured = move || {
        let own = handle.get_untracked()?.get_bounding_client_rect();
        share_at(own.left() + own.width() / 2.0, own.top() + own.height() / 2.0)
    };
    let grab = move |event: PointerEvent| {
        event.prevent_default();
        is_dragging.set_value(true);
        _ = event_target::<HtmlElement>(&event).set_pointer_capture(event.pointer_id());
    };
    let drag = move |event: PointerEvent| {
        if is_dragging.get_value()
            && let Some(wanted) = share_at(event.client_x().into(), event.client_y().into())
        {
            resize(wanted);
        }
    };
    let nudge = move |event: KeyboardEvent| {
        let step = match (side, event.key().as_str()) {
            (Side::Left, "ArrowRight") | (Side::Right, "ArrowLeft") | (Side::Below, "ArrowUp") => {
                KEY_STEP
            }
            (Side::Left, "ArrowLeft")
            | (Side::Right, "ArrowRight")
            | (Side::Below, "ArrowDown") => -KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        if let Some(now) = measured() {
            resize(now + step);
        }
    };
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            node_ref=handle
            aria-label=t!(i18n, workshop.resize)
            aria-orientation=if side == Side::Below { "horizontal" } else { "vertical" }
            aria-valuenow=move || share.get().unwrap_or((LEAST + MOST) / 2.0)
            on:pointerdown=grab
            on:pointermove=drag
            on:lostpointercapture=move |_| is_dragging.set_value(false)
            on:keydown=nudge
        />
    }
}
