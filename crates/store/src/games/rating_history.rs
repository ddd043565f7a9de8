//! The chart of a player's or a bot's rating. Each seat of a rated game keeps the rating before and
//! after it.

use kob_protocol::RatingPoint;
use sea_orm::{QueryOrder, QuerySelect, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::{enums::DbGameKind, game_player},
};

const CHART_GAMES: u64 = 500;

impl Store {
    /// Over the latest rated games of the seats that match `whose`: the rating before the first, and
    /// after each.
    pub(crate) async fn rating_history(
        &self,
        whose: Expr,
        kind: DbGameKind,
    ) -> StoreResult<Vec<RatingPoint>> {
        let newest_first = game_player::Entity::find()
            .filter(whose)
            .filter(game_player::Column::Kind.eq(kind))
            .filter(game_player::Column::RatingAfter.is_not_null())
            .order_by_desc(game_player::Column::GameId)
            .limit(CHART_GAMES)
            .all(&self.readers)
            .await?;
        let start = newest_first.last().map(|seat| (seat.rating_before, seat.bot_version));
        let rest = newest_first.iter().rev().map(|seat| (seat.rating_after, seat.bot_version));
        let point =
            |(rating, version): (Option<i32>, _)| Some(RatingPoint { rating: rating?, version });
        Ok(start.into_iter().chain(rest).filter_map(point).collect())
    }
}
