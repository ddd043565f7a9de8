//! Knowing whether a change is an improvement: pinned tests, comparisons, profiles, tuning and history.

mod comparison;
mod comparison_panel;
mod history;
mod pinned_tests;
mod profile;
mod tests_panel;
mod tuner;
mod tuner_panel;

pub use self::{
    comparison::Comparison,
    comparison_panel::ComparisonPanel,
    history::History,
    pinned_tests::PinnedTests,
    profile::{ProfilePanel, Profiler},
    tests_panel::{PinForm, TestsPanel},
    tuner::Tuner,
    tuner_panel::TunerPanel,
};
