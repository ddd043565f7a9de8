//! The pane under the code: this turn, tests, comparisons and history.

use super::{
    debug::{Debugger, Inspector},
    improve::{Comparison, ComparisonPanel, History, PinnedTests, TestsPanel},
    splitter::{Side, Splitter},
    tools::Tool,
};
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Turn,
    Tests,
    Compare,
    History,
}

#[component]
pub fn Tabs(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { document, tools, .. } = debugger;
    let tests = PinnedTests::new(document, debugger);
    let comparison = Comparison::new(document, debugger);
    let chosen = RwSignal::new(Tab::Turn);
    Effect::watch(
        move || debugger.games_opened.track(),
        move |(), _, _| chosen.set(Tab::Turn),
        false,
    );

    let is_offered = move |tab| match tab {
        Tab::Turn => true,
        Tab::Tests => tools.has(Tool::Tests),
        Tab::Compare => tools.has(Tool::Compare),
        Tab::History => tools.has(Tool::Files),
    };
    let shown =
        Memo::new(move |_| Some(chosen.get()).filter(|&tab| is_offered(tab)).unwrap_or(Tab::Turn));
    let has_tabs = move || tools.has(Tool::Compare);
    let is_empty = Memo::new(move |_| shown.get() == Tab::Turn && !debugger.has_notes());
    let has_buttons = move || has_tabs() || (tools.has(Tool::Rerun) && debugger.has_turns());
    let buttons = [Tab::Turn, Tab::Tests, Tab::Compare, Tab::History].map(|this| {
        let name = move || match this {
            Tab::Turn => t_string!(i18n, workshop.this_turn),
            Tab::Tests => t_string!(i18n, workshop.tests),
            Tab::Compare => t_string!(i18n, workshop.is_it_better),
            Tab::History => t_string!(i18n, workshop.history),
        };
        view! {
            <button class="btn btn-light btn-sm" hidden=move || !is_offered(this) aria-pressed=move || (shown.get() == this).to_string() on:click=move |_| chosen.set(this)>
                {name}
                {(this == Tab::Tests).then(|| tests.badge())}
            </button>
        }
    });
    view! {
        <Splitter name="tools-height" side=Side::Below />
        <div class="tools" class:empty=is_empty hidden=move || is_empty.get() && !has_buttons()>
            <div class="tabs" hidden=move || !has_tabs()>{buttons}</div>
            <section class="panel tab">
                {move || match shown.get() {
                    Tab::Turn => view! { <Inspector debugger tests /> }.into_any(),
                    Tab::Tests => view! { <TestsPanel tests /> }.into_any(),
                    Tab::Compare => view! { <ComparisonPanel comparison /> }.into_any(),
                    Tab::History => view! { <History document /> }.into_any(),
                }}
            </section>
        </div>
    }
}
