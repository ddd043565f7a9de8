use kob_protocol::{Listing, PAGE_SIZE};
use sea_orm::{ConnectionTrait, EntityTrait, PaginatorTrait, QuerySelect, Select};

use crate::StoreResult;

#[derive(Clone, Copy)]
pub struct PageNumber(u64);

impl PageNumber {
    pub const FIRST: Self = Self(1);

    /// The page with a place, which counts from 1.
    pub fn holding(place: u64) -> Self {
        Self(place.div_ceil(PAGE_SIZE))
    }

    /// The places of its rows, from its first.
    pub fn places(self) -> impl Iterator<Item = u64> {
        (1..=PAGE_SIZE).map(move |row| self.offset().saturating_add(row))
    }

    /// `None` for 0, since pages count from 1.
    pub fn new(number: u64) -> Option<Self> {
        (number > 0).then_some(Self(number))
    }

    pub fn of<T>(self, items: Vec<T>, total: u64) -> Listing<T> {
        Listing { items, total, page: self.0 }
    }

    pub fn cut_from<T>(self, all: Vec<T>) -> Listing<T> {
        let total = all.len() as u64;
        let page = all.into_iter().skip(self.offset().min(total) as usize).take(PAGE_SIZE as usize);
        self.of(page.collect(), total)
    }

    /// This page's rows, and how many there are on all pages.
    pub(super) async fn fetch<E: EntityTrait<Model: Sync>>(
        self,
        query: Select<E>,
        database: &impl ConnectionTrait,
    ) -> StoreResult<(Vec<E::Model>, u64)> {
        let total = query.clone().count(database).await?;
        Ok((query.offset(self.offset().min(total)).limit(PAGE_SIZE).all(database).await?, total))
    }

    pub(super) fn offset(self) -> u64 {
        (self.0 - 1).saturating_mul(PAGE_SIZE)
    }
}
