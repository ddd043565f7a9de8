//! What a bot's public page shows of its time on the ladder.

use std::collections::HashMap;

use kob_protocol::{Failure, GameId, LadderCareer, Opponent, Player, Results};
use sea_orm::{QueryOrder, QuerySelect, entity::prelude::*};

use super::ladder_row_of;
use crate::{
    Store, StoreResult,
    entities::{enums::DbGameKind, game_player, ladder, ladder_record, values::from_json},
    games::seats_of_bot,
};

const MOST_OPPONENTS: u64 = 500;

impl Store {
    /// `None` if the bot has never been on the ladder.
    pub async fn ladder_career(&self, bot: Opponent) -> StoreResult<Option<LadderCareer>> {
        let Some(row) = ladder_row_of(bot).one(&self.readers).await? else { return Ok(None) };
        let paused_by = match row.paused_by.map(GameId) {
            Some(game) => Some((game, self.failure_in(game, bot).await?)),
            None => None,
        };
        let rank = self.bot_rank(&row).await?;
        Ok(Some(LadderCareer {
            state: row.state.into(),
            version: row.version,
            version_games: row.version_games,
            standing: row.bot_rating().standing(row.results(), rank),
            seconds_left: None,
            paused_by,
            chart: self.rating_history(seats_of_bot(bot), DbGameKind::Ladder).await?,
            opponents: self.results_by_opponent(row.id).await?,
        }))
    }

    async fn failure_in(&self, game: GameId, bot: Opponent) -> StoreResult<Option<Failure>> {
        let seat = game_player::Entity::find()
            .filter(game_player::Column::GameId.eq(game.0))
            .filter(seats_of_bot(bot))
            .one(&self.readers)
            .await?;
        Ok(seat.and_then(|seat| from_json(seat.failure.as_deref())))
    }

    /// The most played first.
    async fn results_by_opponent(&self, ladder_id: i64) -> StoreResult<Vec<(Player, Results)>> {
        let records = ladder_record::Entity::find()
            .filter(ladder_record::Column::EntryId.eq(ladder_id))
            .order_by_desc(Expr::cust("wins + draws + losses"))
            .order_by_asc(ladder_record::Column::OpponentId)
            .limit(MOST_OPPONENTS)
            .all(&self.readers)
            .await?;

        let was_met = ladder::Column::Id.is_in(records.iter().map(|record| record.opponent_id));
        let opponents = ladder::Entity::find().filter(was_met).all(&self.readers).await?;
        let players = self.ladder_players(&opponents).await?;
        let mut players: HashMap<_, _> = opponents.iter().map(|row| row.id).zip(players).collect();

        let with_player = |record: &ladder_record::Model| {
            Some((players.remove(&record.opponent_id)?, record.results()))
        };
        Ok(records.iter().filter_map(with_player).collect())
    }
}
