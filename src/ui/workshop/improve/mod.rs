//! Knowing whether a change is an improvement: pinned tests, comparisons and history.

mod comparison;
mod comparison_panel;
mod history;
mod pinned_tests;
mod tests_panel;

pub use self::{
    comparison::Comparison,
    comparison_panel::ComparisonPanel,
    history::History,
    pinned_tests::PinnedTests,
    tests_panel::{PinForm, TestsPanel},
};
