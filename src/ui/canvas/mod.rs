//! The board. What it shows is a function of a record and a moment in it, and it draws only when
//! one of them, or its size, changes.

mod layer;
mod paint;
mod pictures;
mod playhead;
mod raster;
mod scene;

use kob_rules::{COLS, ROWS, Record};
pub use layer::DebugLayer;
use leptos::html;
pub use pictures::animated_gif;
#[cfg(feature = "ssr")]
pub use pictures::{PREVIEW_SIZE, preview_png};
pub use playhead::Playhead;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

use super::{
    browser::{Scoped, on_window, prefers_reduced_motion},
    prelude::*,
};

/// The largest board that fits its container. `children` lie over it.
#[component]
pub fn Board(
    #[prop(into)] record: Signal<Record>,
    playhead: Playhead,
    #[prop(optional)] layer: Option<Memo<DebugLayer>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let i18n = use_i18n();
    let frame = NodeRef::<html::Div>::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let size = cell_size(frame);
    let moment =
        Memo::new(
            move |_| {
                if prefers_reduced_motion() { playhead.whole_turn() } else { playhead.at.get() }
            },
        );
    Effect::new(move |last_ground: Option<Option<_>>| {
        let scene = scene::Scene::at(&record.read(), moment.get());
        let size = size.get()?;
        let layer = layer.map(|layer| layer.get());
        // Painting the whole board on each frame is slow. The ground is the same through the frames
        // of a turn, so then only the cells under the snakes are painted. A layer may draw anywhere.
        let ground = layer.is_none().then_some((size, scene.walls, scene.covered));
        let is_same_ground = ground.is_some() && last_ground == Some(ground);
        paint::paint(&canvas.get()?, size, &scene, layer.as_ref(), is_same_ground);
        ground
    });

    view! {
        <div class="board" node_ref=frame>
            <canvas node_ref=canvas role="img" aria-label=t!(i18n, play.board)></canvas>
            {children.map(|children| children())}
        </div>
    }
}

/// The side of a cell in the screen's own pixels, and how many of those make a CSS pixel.
#[derive(Clone, Copy, PartialEq)]
struct CellSize {
    pixels: u32,
    density: f64,
}

struct SizeObserver {
    observer: ResizeObserver,
    /// The observer calls it, so it must live as long.
    _callback: Closure<dyn Fn()>,
}

impl Drop for SizeObserver {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

fn cell_size(frame: NodeRef<html::Div>) -> Memo<Option<CellSize>> {
    let measured = RwSignal::new(None);
    let measure = move || {
        let Some(frame) = frame.try_get_untracked().flatten() else { return };
        let side =
            (frame.client_width() / i32::from(COLS)).min(frame.client_height() / i32::from(ROWS));
        let density = window().device_pixel_ratio();
        measured.set(Some(CellSize { pixels: (f64::from(side.max(1)) * density) as u32, density }));
    };
    // Zooming changes the density, and need not change the container.
    on_window("resize", move |_| measure());
    let size_observer = Scoped::new();
    Effect::new(move |_| {
        let callback = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(frame.get()?.as_ref());
        size_observer.set(SizeObserver { observer, _callback: callback });
        Some(())
    });
    Memo::new(move |_| measured.get())
}
