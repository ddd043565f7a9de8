//! What the lists of every resource share: pagination, search, and keeping both fast on a long list.

mod pagination;
mod ranking;
pub mod search;
pub mod totals;

pub use self::{
    pagination::PageNumber,
    ranking::{Ranking, RankingPage},
};
