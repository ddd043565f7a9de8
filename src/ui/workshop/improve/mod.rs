//! Knowing whether a change is an improvement: tests, matches and history.

mod comparison;
mod comparison_panel;
mod history;
mod tests;
mod tests_panel;

pub use self::{
    comparison::Comparison,
    comparison_panel::ComparisonPanel,
    history::History,
    tests::Tests,
    tests_panel::{PinForm, TestsPanel},
};
