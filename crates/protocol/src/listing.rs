use serde::{Deserialize, Serialize};

pub const PAGE_SIZE: u64 = 20;

/// One page of a list. Pages count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing<T> {
    pub items: Vec<T>,
    pub total: u64,
    pub page: u64,
}

impl<T> Listing<T> {
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Listing<U> {
        Listing {
            items: self.items.into_iter().map(change).collect(),
            total: self.total,
            page: self.page,
        }
    }
}

/// A moment in UTC, written as RFC 3339 does: `2026-01-31T08:00:00Z`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timestamp(pub String);
