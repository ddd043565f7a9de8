//! What each turn cost: operations against the budget, and time against the backstop, which is the
//! server's limit on a turn's CPU time.

use super::Debugger;
use crate::ui::{
    components::TextWithCode, prelude::*, replay::fraction_clicked, workshop::bot_turn::BotTurn,
};

/// A server may be slower than this computer, so the warning comes well before the backstop.
const NEAR_THE_BACKSTOP: f64 = 0.5;

/// So that the first few turns do not fill the graph.
const MIN_BARS: usize = 20;

pub fn budget_share(turn: &BotTurn) -> f64 {
    turn.report.ops as f64 / turn.request.budget.ops() as f64
}

fn backstop_share(turn: &BotTurn) -> f64 {
    turn.ms / turn.request.budget.backstop_ms() as f64
}

#[derive(Clone, Copy, PartialEq)]
struct SlowestTurn {
    index: usize,
    ms: f64,
    backstop_ms: u64,
    backstop_share: f64,
}

#[component]
pub fn BudgetGraph(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { trace, playback, played, .. } = debugger;
    let width = Memo::new(move |_| (playback.last.get() + 1).max(MIN_BARS));
    let peak = move |share: fn(&BotTurn) -> f64| {
        trace.read().turns.values().map(|turn| share(turn)).fold(0.0, f64::max)
    };
    // The tallest bar fills the graph, or a light bot's would all be too small to see.
    let bars = move || {
        let trace = trace.read();
        let top = peak(budget_share).max(f64::EPSILON);
        let bar = |turn: &BotTurn| {
            format!("M{} 100v-{:.1}h0.8V100z", turn.index(), 96.0 * budget_share(turn) / top)
        };
        trace.turns.values().map(|turn| bar(turn)).collect::<String>()
    };
    let times = move || {
        let point = |turn: &BotTurn| {
            format!("{}.4,{:.1} ", turn.index(), 99.0 - 97.0 * backstop_share(turn).min(1.0))
        };
        trace.read().turns.values().map(|turn| point(turn)).collect::<String>()
    };
    let slowest = Memo::new(move |_| {
        let trace = trace.read();
        let turn = trace.turns.values().max_by(|a, b| a.ms.total_cmp(&b.ms))?;
        Some(SlowestTurn {
            index: turn.index(),
            ms: turn.ms.ceil(),
            backstop_ms: turn.request.budget.backstop_ms(),
            backstop_share: backstop_share(turn),
        })
    });
    let caption = move || {
        let ms = slowest.get()?.ms;
        Some(view! {
            <span class="operations">{t_string!(i18n, workshop.most_budget, ops = peak(|turn| turn.report.ops as f64))}</span>
            <span class="time">{t_string!(i18n, workshop.most_time, ms)}</span>
        })
    };
    let warning = move || {
        let SlowestTurn { index, ms, backstop_ms: limit, .. } =
            slowest.get().filter(|turn| turn.backstop_share >= NEAR_THE_BACKSTOP)?;
        Some(view! {
            <p class="alert alert-warning slow" role="alert">
                <TextWithCode text=t_string!(i18n, workshop.near_backstop, turn = index + 1, ms, limit) />
            </p>
        })
    };
    let seek = move |click| playback.seek((fraction_clicked(&click) * width.get() as f64) as usize);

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
