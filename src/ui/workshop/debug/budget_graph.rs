//! What each turn cost: operations against the budget, and time against the server's backstop.

use super::Debugger;
use crate::ui::{components::Prose, prelude::*, replay::share_clicked, workshop::bout::Turn};

/// A server may be slower than this computer, so the warning comes well before the backstop.
const NEAR_THE_BACKSTOP: f64 = 0.5;

/// So that the first few turns do not fill the graph.
const FEWEST_BARS: usize = 20;

pub fn budget_share(turn: &Turn) -> f64 {
    turn.report.ops as f64 / turn.request.budget.ops() as f64
}

fn backstop_share(turn: &Turn) -> f64 {
    turn.ms / turn.request.budget.backstop_ms() as f64
}

#[component]
pub fn BudgetGraph(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { trace, transport, played, .. } = debugger;
    let width = Memo::new(move |_| (transport.last.get() + 1).max(FEWEST_BARS));
    let peak = move |share: fn(&Turn) -> f64| {
        trace.read().turns.values().map(|turn| share(turn)).fold(0.0, f64::max)
    };
    // The tallest bar fills the graph, or a light bot's would all be too small to see.
    let bars = move || {
        let (trace, top) = (trace.read(), peak(budget_share).max(f64::EPSILON));
        let bar = |turn: &Turn| {
            format!("M{} 100v-{:.1}h0.8V100z", turn.index(), 96.0 * budget_share(turn) / top)
        };
        trace.turns.values().map(|turn| bar(turn)).collect::<String>()
    };
    let times = move || {
        let point = |turn: &Turn| {
            format!("{}.4,{:.1} ", turn.index(), 99.0 - 97.0 * backstop_share(turn).min(1.0))
        };
        trace.read().turns.values().map(|turn| point(turn)).collect::<String>()
    };
    let slowest = Memo::new(move |_| {
        let trace = trace.read();
        let turn = trace.turns.values().max_by(|a, b| a.ms.total_cmp(&b.ms))?;
        Some((
            turn.index(),
            turn.ms.ceil(),
            turn.request.budget.backstop_ms(),
            backstop_share(turn),
        ))
    });
    let caption = move || {
        let (_, ms, ..) = slowest.get()?;
        Some(view! {
            <span class="operations">{t_string!(i18n, workshop.most_budget, ops = peak(|turn| turn.report.ops as f64))}</span>
            <span class="time">{t_string!(i18n, workshop.most_time, ms)}</span>
        })
    };
    let warning = move || {
        let (index, ms, limit, _) =
            slowest.get().filter(|&(.., share)| share >= NEAR_THE_BACKSTOP)?;
        Some(view! {
            <p class="alert alert-warning slow" role="alert">
                <Prose text=t_string!(i18n, workshop.near_backstop, turn = index + 1, ms, limit) />
            </p>
        })
    };
    let seek = move |click| transport.seek((share_clicked(&click) * width.get() as f64) as usize);

    view! {
        <figure class="graph budget" hidden=move || slowest.read().is_none()>
            <figcaption>{caption}</figcaption>
            <svg viewBox=move || format!("0 0 {} 100", width.get()) preserveAspectRatio="none" aria-hidden="true" on:click=seek>
                <path class="operations" d=bars />
                <polyline class="time" points=times />
                <line class="now" x1=move || played.get() as f64 + 0.4 x2=move || played.get() as f64 + 0.4 y1="0" y2="100" />
            </svg>
        </figure>
        {warning}
    }
}
