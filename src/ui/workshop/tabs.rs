//! The pane under the code: this turn, and the tools that improve a bot.

use kob_protocol::BotKind;

use super::{
    debug::{Debugger, Inspector, ReviewPanel},
    improve::{
        Comparison, ComparisonPanel, History, PinnedTests, ProfilePanel, Profiler, TestsPanel,
        Tuner, TunerPanel,
    },
    splitter::{Side, Splitter},
    tools::Tool,
};
use crate::ui::{prelude::*, replay::RecordFile};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Turn,
    Tests,
    Compare,
    Profile,
    Tune,
    Review,
    History,
}

#[component]
pub fn Tabs(debugger: Debugger) -> impl IntoView {
    let i18n = use_i18n();
    let Debugger { document, tools, .. } = debugger;
    let tests = PinnedTests::new(document, debugger);
    let comparison = Comparison::new(document, debugger);
    let profiler = Profiler::new(debugger);
    let tuner = Tuner::new(debugger);
    let file = RecordFile::new();
    debugger.follow_file(file);
    let chosen = RwSignal::new(Tab::Turn);
    Effect::watch(
        move || debugger.games_opened.track(),
        move |(), _, _| {
            if chosen.get_untracked() != Tab::Review || untrack(|| debugger.has_a_failure()) {
                chosen.set(Tab::Turn);
            }
        },
        false,
    );

    let is_offered = move |tab| match tab {
        Tab::Turn => true,
        Tab::Tests => tools.has(Tool::Tests),
        Tab::Compare => tools.has(Tool::Compare),
        Tab::Profile | Tab::Tune => document.kind == BotKind::Rhai && tools.has(Tool::Analysis),
        Tab::Review => tools.has(Tool::Analysis),
        Tab::History => tools.has(Tool::Files),
    };
    let shown =
        Memo::new(move |_| Some(chosen.get()).filter(|&tab| is_offered(tab)).unwrap_or(Tab::Turn));
    let has_tabs = move || tools.has(Tool::Compare);
    let is_empty = Memo::new(move |_| shown.get() == Tab::Turn && !debugger.has_notes());
    let has_buttons = move || has_tabs() || (tools.has(Tool::Rerun) && debugger.has_turns());
    let buttons = [Tab::Turn, Tab::Tests, Tab::Compare, Tab::Profile, Tab::Tune, Tab::Review, Tab::History].map(|this| {
        let name = move || match this {
            Tab::Turn => t_string!(i18n, workshop.this_turn),
            Tab::Tests => t_string!(i18n, workshop.tests),
            Tab::Compare => t_string!(i18n, workshop.is_it_better),
            Tab::Profile => t_string!(i18n, analysis.profile),
            Tab::Tune => t_string!(i18n, analysis.tune),
            Tab::Review => t_string!(i18n, analysis.review),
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
        <div class="tools" class:folded=is_empty hidden=move || is_empty.get() && !has_buttons()>
            <div class="tabs" hidden=move || !has_tabs()>{buttons}</div>
            <section class="panel tab">
                {move || match shown.get() {
                    Tab::Turn => view! { <Inspector debugger tests /> }.into_any(),
                    Tab::Tests => view! { <TestsPanel tests /> }.into_any(),
                    Tab::Compare => view! { <ComparisonPanel comparison /> }.into_any(),
                    Tab::Profile => view! { <ProfilePanel profiler /> }.into_any(),
                    Tab::Tune => view! { <TunerPanel tuner /> }.into_any(),
                    Tab::Review => view! { <ReviewPanel debugger tests file /> }.into_any(),
                    Tab::History => view! { <History document /> }.into_any(),
                }}
            </section>
        </div>
    }
}
