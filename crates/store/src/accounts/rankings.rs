//! Players in order of rating.

use kob_protocol::{Listing, RankedPlayer, UserId};
use kob_ranking::players::standing;
use sea_orm::entity::prelude::*;

use crate::{
    PageNumber, RankingPage, Store, StoreResult,
    entities::user,
    lists::{Ranking, totals::Totals},
};

fn ranking() -> Ranking<user::Entity> {
    Ranking {
        rows: user::Entity::find().filter(user::Column::IsBanned.eq(false)),
        rating: user::Column::Rating,
        id: user::Column::Id,
        totals: Totals::of_players(),
    }
}

impl Store {
    pub async fn player_rankings(
        &self,
        page: RankingPage<'_>,
    ) -> StoreResult<Listing<RankedPlayer>> {
        let page = match page {
            RankingPage::Search(text, page) => return self.search_players(text, page).await,
            RankingPage::Numbered(page) => page,
            RankingPage::WithUser(id) => self.page_with_player(id).await?,
        };
        let (rows, total) = ranking().page(self, page).await?;
        let ranked = rows.into_iter().zip(page.positions());
        let players = ranked.map(|(row, rank)| ranked_player(row, rank));
        Ok(page.with_items(players.collect(), total))
    }

    async fn page_with_player(&self, id: UserId) -> StoreResult<PageNumber> {
        match user::Entity::find_by_id(id.0).one(&self.readers).await? {
            Some(row) => Ok(PageNumber::containing(self.player_rank(&row).await?.max(1))),
            None => Ok(PageNumber::FIRST),
        }
    }

    async fn search_players(
        &self,
        text: &str,
        page: PageNumber,
    ) -> StoreResult<Listing<RankedPlayer>> {
        let matches = self.search(text).is_in_nickname();
        let (rows, total) = page.fetch(ranking().in_order().filter(matches), &self.readers).await?;
        let mut players = Vec::new();
        for row in rows {
            let rank = self.player_rank(&row).await?;
            players.push(ranked_player(row, rank));
        }
        Ok(page.with_items(players, total))
    }

    pub(super) async fn player_rank(&self, row: &user::Model) -> StoreResult<u64> {
        if row.is_banned {
            return Ok(0);
        }
        ranking().rank(self, row.rating, row.id).await
    }
}

pub(super) fn ranked_player(row: user::Model, rank: u64) -> RankedPlayer {
    let standing = standing(row.glicko(), row.results(), rank);
    RankedPlayer { id: UserId(row.id), nickname: row.nickname, standing }
}
