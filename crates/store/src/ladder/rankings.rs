//! Bots in order of rating.

use kob_protocol::{FieldedBot, Listing, RankedBot, UserId};
use sea_orm::{Condition, QuerySelect, QueryTrait, entity::prelude::*};

use super::active_ladder_rows;
use crate::{
    PageNumber, RankingPage, Store, StoreResult,
    entities::{bot, ladder},
    lists::{Ranking, search::Search, totals::Totals},
};

fn ranking() -> Ranking<ladder::Entity> {
    Ranking {
        rows: active_ladder_rows(),
        rating: ladder::Column::Rating,
        id: ladder::Column::Id,
        totals: Totals::of_bots(),
    }
}

fn best_first_of(owner: UserId) -> Select<ladder::Entity> {
    ranking().in_order().filter(ladder::Column::OwnerId.eq(owner.0))
}

impl Store {
    pub async fn bot_rankings(&self, page: RankingPage<'_>) -> StoreResult<Listing<RankedBot>> {
        let page = match page {
            RankingPage::Search(text, page) => return self.search_bots(text, page).await,
            RankingPage::Numbered(page) => page,
            RankingPage::WithUser(id) => self.page_with_best_bot(id).await?,
        };
        let (rows, total) = ranking().page(self, page).await?;
        let bots = self.ranked_bots(&rows, page.positions().collect()).await?;
        Ok(page.with_items(bots, total))
    }

    async fn page_with_best_bot(&self, owner: UserId) -> StoreResult<PageNumber> {
        match best_first_of(owner).one(&self.readers).await? {
            Some(best) => Ok(PageNumber::containing(self.bot_rank(&best).await?)),
            None => Ok(PageNumber::FIRST),
        }
    }

    async fn search_bots(&self, text: &str, page: PageNumber) -> StoreResult<Listing<RankedBot>> {
        let matching = ranking().in_order().filter(is_in_any_name(self.search(text)));
        let (rows, total) = page.fetch(matching, &self.readers).await?;
        let mut ranks = Vec::new();
        for row in &rows {
            ranks.push(self.bot_rank(row).await?);
        }
        Ok(page.with_items(self.ranked_bots(&rows, ranks).await?, total))
    }

    async fn ranked_bots(
        &self,
        rows: &[ladder::Model],
        ranks: Vec<u64>,
    ) -> StoreResult<Vec<RankedBot>> {
        let players = self.ladder_players(rows).await?;
        let mut bots = Vec::new();
        for ((row, player), rank) in rows.iter().zip(players).zip(ranks) {
            if let Some(id) = player.as_opponent() {
                let standing = row.bot_rating().standing(row.results(), rank);
                bots.push(RankedBot { id, player, standing });
            }
        }
        Ok(bots)
    }

    pub(super) async fn bot_rank(&self, row: &ladder::Model) -> StoreResult<u64> {
        ranking().rank(self, row.rating, row.id).await
    }

    /// Best first.
    pub(crate) async fn ladder_bots_of(&self, owner: UserId) -> StoreResult<Vec<FieldedBot>> {
        let rows = best_first_of(owner).all(&self.readers).await?;
        let players = self.ladder_players(&rows).await?;
        Ok(players.into_iter().filter_map(|player| player.bot).collect())
    }
}

/// A house bot's name, a bot's title or its owner's nickname.
fn is_in_any_name(search: Search) -> Condition {
    let bot_ids = bot::Entity::find()
        .select_only()
        .column(bot::Column::Id)
        .filter(search.is_in_title_or_owner());
    Condition::any()
        .add(search.is_in(ladder::Column::House))
        .add(ladder::Column::BotId.in_subquery(bot_ids.into_query()))
}
