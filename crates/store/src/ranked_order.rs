//! Finds a rank, or a page of a ranking, without walking the rows above it.
//!
//! The totals count a ranking in bands of 4 rating points. Everyone who has not played yet stands
//! exactly on a band's lower edge, so those on an edge are counted apart, in blocks of ids.

use kob_protocol::PAGE_SIZE;
use sea_orm::{Condition, QueryOrder, QuerySelect, entity::prelude::*};

use crate::{PageNumber, Store, StoreResult, totals::Totals};

// These are as the triggers have them.
const POINTS_A_BAND: f64 = 4.0;
const SLOTS_A_BAND: i64 = 1 << 32;
const IDS_A_BLOCK: i64 = 1024;

/// Rows by rating. Of two with the same rating, the older comes first.
pub(super) struct Ranking<E: EntityTrait> {
    pub rows: Select<E>,
    pub rating: E::Column,
    pub id: E::Column,
    pub totals: Totals,
}

struct Slot {
    band: i64,
    /// For those on the band's edge.
    block: Option<i64>,
}

impl Slot {
    fn of(rating: f64, id: i64) -> Self {
        let band = (rating / POINTS_A_BAND).floor();
        Self {
            band: band as i64,
            block: (rating == band * POINTS_A_BAND).then_some(id / IDS_A_BLOCK),
        }
    }

    fn numbered(number: i64) -> Self {
        let (band, below) =
            (-(-number).div_euclid(SLOTS_A_BAND), (-number).rem_euclid(SLOTS_A_BAND));
        Self { band, block: (below > 0).then(|| below - 1) }
    }

    fn number(&self) -> i64 {
        self.band * SLOTS_A_BAND - self.block.map_or(0, |block| 1 + block)
    }

    fn edge(&self) -> f64 {
        self.band as f64 * POINTS_A_BAND
    }
}

impl<E: EntityTrait<Model: Sync>> Ranking<E> {
    pub fn in_order(&self) -> Select<E> {
        self.rows.clone().order_by_desc(self.rating).order_by_asc(self.id)
    }

    pub async fn rank(&self, store: &Store, rating: f64, id: i64) -> StoreResult<u64> {
        let slot = Slot::of(rating, id);
        let ahead = Condition::any().add(self.rating.gt(rating)).add(self.id.lt(id));
        let ahead = match slot.block {
            Some(_) => Condition::all().add(self.id.lt(id)),
            None => Condition::all().add(self.rating.gte(rating)).add(ahead),
        };
        let in_slot = self.rows.clone().filter(self.starting_at(&slot)).filter(ahead);
        let above = store.sum(self.totals.clone().above(slot.number())).await?;
        Ok(1 + above + in_slot.count(&store.readers).await?)
    }

    /// A page's rows, and how many there are on all pages.
    pub async fn page(&self, store: &Store, page: PageNumber) -> StoreResult<(Vec<E::Model>, u64)> {
        let total = store.sum(self.totals.clone()).await?;
        let Some((slot, offset)) = store.seek(self.totals.clone(), page.offset()).await? else {
            return Ok((Vec::new(), total));
        };
        let slot = Slot::numbered(slot);
        let first = self.in_order().filter(self.starting_at(&slot)).offset(offset).limit(PAGE_SIZE);
        let mut rows = first.all(&store.readers).await?;
        let missing = PAGE_SIZE - rows.len() as u64;
        if slot.block.is_some() && missing > 0 {
            let lower = self.in_order().filter(self.rating.lt(slot.edge()));
            rows.extend(lower.limit(missing).all(&store.readers).await?);
        }
        Ok((rows, total))
    }

    /// One range of the index. From a block, it ends where that rating does.
    fn starting_at(&self, slot: &Slot) -> Condition {
        match slot.block {
            Some(block) => Condition::all()
                .add(self.rating.eq(slot.edge()))
                .add(self.id.gte(block * IDS_A_BLOCK)),
            None => Condition::all().add(self.rating.lt(slot.edge() + POINTS_A_BAND)),
        }
    }
}

#[cfg(test)]
mod tests {
    use kob_protocol::UserId;

    use super::{super::scratch::Scratch, *};
    use crate::Window;

    #[tokio::test]
    async fn ranks_and_pages_agree_with_sorting_every_row() {
        let scratch = Scratch::new().await;
        let store = Store::open(&scratch.database).await.unwrap();
        let users = "
            WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 300)
            INSERT INTO users (id, username, username_key, nickname, password_hash, token_epoch,
                created_at, rating, deviation, volatility, wins, draws, losses)
            SELECT n * 37, 'u', 'u' || n, 'u', '', 0, '2026-12-01T08:00:00Z', 1500, 350, 0.06, 0, 0, 0
            FROM numbers;
            UPDATE users SET rating = 1490 + id % 41 * 0.5 WHERE id % 3 = 0;
            UPDATE users SET rating = -(id % 19) * 0.5 WHERE id % 7 = 0;
            UPDATE users SET is_banned = true WHERE id % 11 = 0;
            DELETE FROM users WHERE id % 13 = 0";
        store.writer.execute_unprepared(users).await.unwrap();

        let sorted =
            super::super::rankings::players().in_order().all(&store.readers).await.unwrap();
        let mut listed = Vec::new();
        for page in 1..=16 {
            let page = Window::Page(PageNumber::new(page).unwrap());
            let page = store.player_rankings(page).await.unwrap();
            assert_eq!(page.total, 252);
            listed.extend(page.items.into_iter().map(|player| player.id));
        }
        assert_eq!(listed, sorted.iter().map(|row| UserId(row.id)).collect::<Vec<_>>());
        for (row, rank) in sorted.iter().zip(1..) {
            assert_eq!(store.player_rank(row).await.unwrap(), rank);
        }
    }
}
