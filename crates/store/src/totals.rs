//! Counts that the database keeps as rows change, so that a long list is never counted. A total is
//! split into slots: one for each owner, or one for each stretch of a list.

use kob_protocol::GameKind;
use sea_orm::{QueryOrder, QuerySelect, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::total::{Column, Entity},
    name_of,
};

/// Some totals, taken together.
#[derive(Clone)]
pub(super) struct Totals(Select<Entity>);

impl Totals {
    pub fn named(name: &str) -> Self {
        Self(Entity::find().filter(Column::Name.eq(name)))
    }

    /// Those of one kind of game, or of all.
    pub fn of_games(name: &str, kind: Option<GameKind>) -> Self {
        let kinds = GameKind::ALL.into_iter().filter(|&each| kind.is_none_or(|kind| kind == each));
        let names = kinds.map(|kind| format!("{name}:{}", name_of(kind)));
        Self(Entity::find().filter(Column::Name.is_in(names)))
    }

    pub fn in_slot(self, slot: i64) -> Self {
        Self(self.0.filter(Column::Slot.eq(slot)))
    }

    pub fn above(self, slot: i64) -> Self {
        Self(self.0.filter(Column::Slot.gt(slot)))
    }
}

impl Store {
    pub(super) async fn sum(&self, totals: Totals) -> StoreResult<u64> {
        let sum = totals.0.select_only().column_as(Column::Amount.sum(), "sum");
        let sum: Option<Option<i64>> = sum.into_tuple().one(&self.readers).await?;
        Ok(sum.flatten().unwrap_or_default() as u64)
    }

    /// In a list that runs from the highest slot down: the slot that has the row at `offset`, and
    /// that row's offset within it.
    pub(super) async fn seek(
        &self,
        totals: Totals,
        mut offset: u64,
    ) -> StoreResult<Option<(i64, u64)>> {
        let slots =
            totals.0.select_only().column(Column::Slot).column_as(Column::Amount.sum(), "sum");
        let slots =
            slots.filter(Column::Amount.gt(0)).group_by(Column::Slot).order_by_desc(Column::Slot);
        // Every slot has a row, so those further down cannot be the one.
        let slots = slots.limit(offset.min(u32::MAX.into()) + 1);
        for (slot, rows) in slots.into_tuple::<(i64, i64)>().all(&self.readers).await? {
            match offset.checked_sub(rows as u64) {
                Some(rest) => offset = rest,
                None => return Ok(Some((slot, offset))),
            }
        }
        Ok(None)
    }
}
