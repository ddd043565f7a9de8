//! COUNT and OFFSET both walk every row that they pass, so they get slow on a long list. With a
//! million games, counting them takes ten times as long as the rest of a page.
//!
//! So triggers keep the counts of the longest lists in the table `totals`. A list is cut into
//! numbered *slots* of neighbouring rows, and each slot has its own count. The list's length is then
//! a sum over the slots, and a deep page is found by skipping whole slots. Triggers do the counting
//! because they also see the rows that a cascade deletes.
//!
//! | name | counts | a slot is |
//! | --- | --- | --- |
//! | `games:KIND` | finished games | a range of ids |
//! | `HOUSE played:KIND`, `HOUSE lost:KIND` | a house bot's games | the whole list |
//! | `players`, `bots` | the two rankings | a range of ratings: see `ranking.rs` |
//!
//! Every other list is short enough for a plain index.

use kob_protocol::{GameKind, House};
use sea_orm::{Iterable, QueryOrder, QuerySelect, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::{
        enums::{DbGameKind, DbHouse},
        total::{Column, Entity},
    },
};

/// A selection of the rows of `totals`.
#[derive(Clone)]
pub struct Totals(Select<Entity>);

/// Where a row of a list is.
pub struct SlotOffset {
    pub slot: i64,
    /// How many rows of that slot come before it.
    pub offset: u64,
}

impl Totals {
    pub fn of_players() -> Self {
        Self::named(["players".to_owned()])
    }

    pub fn of_bots() -> Self {
        Self::named(["bots".to_owned()])
    }

    /// Of one kind, or of all.
    pub fn of_games(kind: Option<GameKind>) -> Self {
        Self::for_each_kind("games", kind)
    }

    pub fn of_house_games(house: House, only_lost: bool, kind: Option<GameKind>) -> Self {
        let house = DbHouse::from(house).to_value();
        let verb = if only_lost { "lost" } else { "played" };
        Self::for_each_kind(&format!("{house} {verb}"), kind)
    }

    fn for_each_kind(prefix: &str, only: Option<GameKind>) -> Self {
        let name = |kind: DbGameKind| format!("{prefix}:{}", kind.to_value());
        match only {
            Some(kind) => Self::named([name(kind.into())]),
            None => Self::named(DbGameKind::iter().map(name)),
        }
    }

    fn named(names: impl IntoIterator<Item = String>) -> Self {
        Self(Entity::find().filter(Column::Name.is_in(names)))
    }

    pub fn above_slot(&self, slot: i64) -> Self {
        Self(self.0.clone().filter(Column::Slot.gt(slot)))
    }

    pub async fn sum(&self, store: &Store) -> StoreResult<u64> {
        let sum = self.0.clone().select_only().column_as(Column::Amount.sum(), "sum");
        let sum: Option<Option<i64>> = sum.into_tuple().one(&store.readers).await?;
        Ok(sum.flatten().unwrap_or_default() as u64)
    }

    /// Finds the row at `offset`, in a list that runs from the highest slot down. `None` if the list
    /// is not that long.
    pub async fn locate(&self, store: &Store, mut offset: u64) -> StoreResult<Option<SlotOffset>> {
        // Each slot that is selected has at least one row, so no more than this many can matter.
        let most_slots = offset.min(u32::MAX.into()) + 1;
        let slots: Vec<(i64, i64)> = self
            .0
            .clone()
            .select_only()
            .column(Column::Slot)
            .column_as(Column::Amount.sum(), "sum")
            .filter(Column::Amount.gt(0))
            .group_by(Column::Slot)
            .order_by_desc(Column::Slot)
            .limit(most_slots)
            .into_tuple()
            .all(&store.readers)
            .await?;
        for (slot, rows) in slots {
            if offset < rows as u64 {
                return Ok(Some(SlotOffset { slot, offset }));
            }
            offset -= rows as u64;
        }
        Ok(None)
    }
}
