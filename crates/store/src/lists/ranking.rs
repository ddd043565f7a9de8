//! A rank is a count of the rows with a higher rating, and a deep page must skip as many. Among
//! 100,000 players either is too slow on a plain index, so a ranking uses [totals](super::totals).
//!
//! A slot is a *band* of 4 rating points. That alone would leave one huge slot, since everyone who
//! has not played yet has exactly 1500. So the rows that are exactly on a band's lower edge are
//! counted apart from it, in *blocks* of ids.

use kob_protocol::{PAGE_SIZE, UserId};
use sea_orm::{Condition, QueryOrder, QuerySelect, entity::prelude::*};

use super::totals::{SlotOffset, Totals};
use crate::{PageNumber, Store, StoreResult};

// The triggers of `m0005_totals` have the same numbers, which a test below checks.
const POINTS_PER_BAND: f64 = 4.0;
const SLOTS_PER_BAND: i64 = 1 << 32;
const IDS_PER_BLOCK: i64 = 1024;

/// Which page of a ranking is wanted.
pub enum RankingPage<'a> {
    Numbered(PageNumber),
    /// A page of only those whose names contain the text.
    Search(&'a str, PageNumber),
    /// The page with this user, or with their best bot.
    WithUser(UserId),
}

/// Rows by rating. Of two with the same rating, the older comes first.
pub struct Ranking<E: EntityTrait> {
    pub rows: Select<E>,
    pub rating: E::Column,
    pub id: E::Column,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slot {
    /// The rows of a band that are above its lower edge.
    Band { band: i64 },
    /// One block of the rows that are on that edge.
    Edge { band: i64, block: i64 },
}

fn lower_edge(band: i64) -> f64 {
    band as f64 * POINTS_PER_BAND
}

impl Slot {
    fn of(rating: f64, id: i64) -> Self {
        let band = (rating / POINTS_PER_BAND).floor() as i64;
        if rating == lower_edge(band) {
            Self::Edge { band, block: id / IDS_PER_BLOCK }
        } else {
            Self::Band { band }
        }
    }

    /// Numbers fall as the ranking goes down: a band, the blocks on its edge, and the next band.
    fn number(self) -> i64 {
        match self {
            Self::Band { band } => band * SLOTS_PER_BAND,
            Self::Edge { band, block } => band * SLOTS_PER_BAND - 1 - block,
        }
    }

    fn from_number(number: i64) -> Self {
        // The division rounds up, since blocks are numbered below their band.
        let band = (number + SLOTS_PER_BAND - 1).div_euclid(SLOTS_PER_BAND);
        match band * SLOTS_PER_BAND - number {
            0 => Self::Band { band },
            below => Self::Edge { band, block: below - 1 },
        }
    }
}

impl<E: EntityTrait<Model: Sync>> Ranking<E> {
    pub fn in_order(&self) -> Select<E> {
        self.rows.clone().order_by_desc(self.rating).order_by_asc(self.id)
    }

    /// The rank of the row with this rating and id, from 1.
    pub async fn rank(&self, store: &Store, rating: f64, id: i64) -> StoreResult<u64> {
        let slot = Slot::of(rating, id);
        let is_ahead = match slot {
            // All the rows of a block have one rating.
            Slot::Edge { .. } => Condition::all().add(self.id.lt(id)),
            Slot::Band { .. } => {
                let higher_or_older =
                    Condition::any().add(self.rating.gt(rating)).add(self.id.lt(id));
                Condition::all().add(self.rating.gte(rating)).add(higher_or_older)
            }
        };
        let in_higher_slots = self.totals.above_slot(slot.number()).sum(store).await?;
        let in_own_slot = self.rows.clone().filter(self.starting_at(slot)).filter(is_ahead);
        Ok(1 + in_higher_slots + in_own_slot.count(&store.readers).await?)
    }

    /// A page's rows, and how many there are on all pages.
    pub async fn page(&self, store: &Store, page: PageNumber) -> StoreResult<(Vec<E::Model>, u64)> {
        let total = self.totals.sum(store).await?;
        let Some(SlotOffset { slot, offset }) = self.totals.locate(store, page.offset()).await?
        else {
            return Ok((Vec::new(), total));
        };
        let slot = Slot::from_number(slot);
        let from_slot = self.in_order().filter(self.starting_at(slot));
        let mut rows = from_slot.offset(offset).limit(PAGE_SIZE).all(&store.readers).await?;
        let missing = PAGE_SIZE - rows.len() as u64;
        if let Slot::Edge { band, .. } = slot
            && missing > 0
        {
            let below_edge = self.in_order().filter(self.rating.lt(lower_edge(band)));
            rows.extend(below_edge.limit(missing).all(&store.readers).await?);
        }
        Ok((rows, total))
    }

    /// The rows from the start of a slot on, as far as one range of the index goes. From a band,
    /// that is to the end of the ranking. From a block, it is only to the end of that edge.
    fn starting_at(&self, slot: Slot) -> Condition {
        match slot {
            Slot::Band { band } => Condition::all().add(self.rating.lt(lower_edge(band + 1))),
            Slot::Edge { band, block } => Condition::all()
                .add(self.rating.eq(lower_edge(band)))
                .add(self.id.gte(block * IDS_PER_BLOCK)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::{
        database::test_database::TestDatabase,
        entities::{ladder, total, user},
    };

    /// Ratings on and between edges, on both sides of zero, with ids across several blocks.
    const USERS: &str = "
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 300)
        INSERT INTO users (id, username, username_key, nickname, password_hash, token_epoch,
            created_at, rating, deviation, volatility, wins, draws, losses)
        SELECT n * 37, 'u', 'u' || n, 'u', '', 0, '2026-12-01T08:00:00Z', 1500, 350, 0.06, 0, 0, 0
        FROM numbers;
        UPDATE users SET rating = 1490 + id % 41 * 0.5 WHERE id % 3 = 0;
        UPDATE users SET rating = -(id % 19) * 0.5 WHERE id % 7 = 0;
        UPDATE users SET is_banned = true WHERE id % 11 = 0;
        DELETE FROM users WHERE id % 13 = 0";

    fn unbanned_users() -> Select<user::Entity> {
        user::Entity::find().filter(user::Column::IsBanned.eq(false))
    }

    #[tokio::test]
    async fn ranks_and_pages_agree_with_sorting_every_row() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        store.writer.execute_unprepared(USERS).await.unwrap();

        let sorted =
            unbanned_users().order_by_desc(user::Column::Rating).order_by_asc(user::Column::Id);
        let sorted = sorted.all(&store.readers).await.unwrap();
        let mut listed = Vec::new();
        for page in 1..=16 {
            let page = RankingPage::Numbered(PageNumber::new(page).unwrap());
            let page = store.player_rankings(page).await.unwrap();
            assert_eq!(page.total, 252);
            listed.extend(page.items.into_iter().map(|player| player.id));
        }
        assert_eq!(listed, sorted.iter().map(|row| UserId(row.id)).collect::<Vec<_>>());
        for (row, rank) in sorted.iter().zip(1..) {
            let profile = store.profile(UserId(row.id)).await.unwrap().unwrap();
            assert_eq!(profile.player.standing.rank, rank);
        }
    }

    /// How many rows the triggers have counted in each slot.
    async fn stored_counts(store: &Store, name: &str) -> BTreeMap<i64, i32> {
        let rows = total::Entity::find().filter(total::Column::Name.eq(name));
        let rows = rows.filter(total::Column::Amount.ne(0)).all(&store.readers).await.unwrap();
        rows.into_iter().map(|row| (row.slot, row.amount)).collect()
    }

    fn expected_counts(slots: impl Iterator<Item = Slot>) -> BTreeMap<i64, i32> {
        let mut counts = BTreeMap::new();
        for slot in slots {
            assert_eq!(Slot::from_number(slot.number()), slot);
            *counts.entry(slot.number()).or_default() += 1;
        }
        counts
    }

    #[tokio::test]
    async fn the_triggers_count_each_row_in_the_slot_where_this_code_looks_for_it() {
        let test = TestDatabase::new().await;
        let store = test.open().await;
        store.writer.execute_unprepared(USERS).await.unwrap();
        let at_the_ends_of_a_block = "
            INSERT INTO ladder (id, version, state, rating, deviation, volatility, wins, draws,
                losses, version_games, recent_forfeits, cpu_seconds)
            SELECT column1, 1, 'settled', column2, 60, 0.06, 0, 0, 0, 60, 0, 0
            FROM (VALUES (1023, 1500), (1024, 1500), (1, 1499.9), (2, 1503.9), (3, 1504)) AS bots";
        store.writer.execute_unprepared(at_the_ends_of_a_block).await.unwrap();

        let users = unbanned_users().all(&store.readers).await.unwrap();
        let slots = users.iter().map(|row| Slot::of(row.rating, row.id));
        assert_eq!(stored_counts(&store, "players").await, expected_counts(slots));

        let bots = ladder::Entity::find().all(&store.readers).await.unwrap();
        let slots = bots.iter().map(|row| Slot::of(row.rating, row.id));
        assert_eq!(stored_counts(&store, "bots").await, expected_counts(slots));
    }
}
