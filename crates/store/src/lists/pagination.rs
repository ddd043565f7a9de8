use kob_protocol::{Listing, PAGE_SIZE};
use sea_orm::{ConnectionTrait, EntityTrait, PaginatorTrait, QuerySelect, Select};

use crate::StoreResult;

/// It counts from 1, as a row's position in its list does.
#[derive(Clone, Copy)]
pub struct PageNumber(u64);

impl PageNumber {
    pub const FIRST: Self = Self(1);

    /// `None` for 0.
    pub fn new(number: u64) -> Option<Self> {
        (number > 0).then_some(Self(number))
    }

    pub(crate) fn containing(position: u64) -> Self {
        Self(position.div_ceil(PAGE_SIZE))
    }

    /// Where each of this page's rows is in the whole list.
    pub(crate) fn positions(self) -> impl Iterator<Item = u64> {
        (1..=PAGE_SIZE).map(move |row| self.offset().saturating_add(row))
    }

    /// How many rows come before this page.
    pub(crate) fn offset(self) -> u64 {
        (self.0 - 1).saturating_mul(PAGE_SIZE)
    }

    /// `total` is how many items there are on all pages.
    pub fn with_items<T>(self, items: Vec<T>, total: u64) -> Listing<T> {
        Listing { items, total, page: self.0 }
    }

    /// This page of a list that is in memory.
    pub fn paginate<T>(self, all: Vec<T>) -> Listing<T> {
        let total = all.len() as u64;
        let page = all.into_iter().skip(self.offset().min(total) as usize).take(PAGE_SIZE as usize);
        self.with_items(page.collect(), total)
    }

    /// This page's rows, and how many there are on all pages, by a plain COUNT and OFFSET.
    pub(crate) async fn fetch<E: EntityTrait<Model: Sync>>(
        self,
        query: Select<E>,
        database: &impl ConnectionTrait,
    ) -> StoreResult<(Vec<E::Model>, u64)> {
        let total = query.clone().count(database).await?;
        // A page number can be larger than any offset that the database takes.
        let offset = self.offset().min(total);
        let rows = query.offset(offset).limit(PAGE_SIZE).all(database).await?;
        Ok((rows, total))
    }
}
