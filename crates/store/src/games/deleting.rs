//! Deleting games to make room. Ratings, and counts of wins and losses, stay as they are.

use kob_protocol::{TournamentId, UserId};
use sea_orm::{Condition, ExprTrait, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::{game, game_player, ladder, tournament},
    storage::count_games_against,
};

/// Many games are deleted in several transactions, so that they hold up no other write for long.
const GAMES_AT_ONCE: u64 = 250;

impl Store {
    /// For a tournament that has been deleted, and so gets no more.
    pub async fn delete_games_of_tournament(
        &self,
        organiser: UserId,
        id: TournamentId,
    ) -> StoreResult<u64> {
        self.delete_games(organiser, Condition::all().add(game::Column::TournamentId.eq(id.0)))
            .await
    }

    /// Those that the user caused and that are nobody else's history: the ones in which no other user
    /// played, and the ones that their deleted tournaments left behind.
    pub async fn delete_practice_games(&self, user: UserId) -> StoreResult<u64> {
        let seats_of_others = game_player::Entity::find()
            .filter(
                Expr::col(game_player::Column::GameId.as_column_ref())
                    .equals(game::Column::Id.as_column_ref()),
            )
            .filter(game_player::Column::UserId.ne(user.0));
        // A paused bot's page links to the game that paused it.
        let causes_of_pauses = ladder::Entity::find()
            .filter(ladder::Column::PausedBy.is_not_null())
            .select_only()
            .column(ladder::Column::PausedBy);
        let played_alone = Condition::all()
            .add(game::Column::TournamentId.is_null())
            .add(game::Column::Reason.is_not_null())
            .add(game::Column::Id.not_in_subquery(causes_of_pauses.into_query()))
            .add(Expr::exists(seats_of_others.into_query()).not());

        let standing = tournament::Entity::find()
            .filter(tournament::Column::OrganiserId.eq(user.0))
            .select_only()
            .column(tournament::Column::Id);
        let left_behind = Condition::all()
            .add(game::Column::TournamentId.is_not_null())
            .add(game::Column::TournamentId.not_in_subquery(standing.into_query()));
        self.delete_games(user, Condition::any().add(played_alone).add(left_behind)).await
    }

    /// Of the games that count against `payer`. It says how many it deleted.
    async fn delete_games(&self, payer: UserId, which: Condition) -> StoreResult<u64> {
        let games = game::Entity::find().filter(game::Column::PayerId.eq(payer.0)).filter(which);
        let ids = games.select_only().column(game::Column::Id).order_by_asc(game::Column::Id);
        let mut deleted = 0;
        let mut last = 0;
        loop {
            let next = ids.clone().filter(game::Column::Id.gt(last)).limit(GAMES_AT_ONCE);
            let batch: Vec<i64> = next.into_tuple().all(&self.readers).await?;
            let Some(&newest) = batch.last() else { return Ok(deleted) };
            last = newest;

            let transaction = self.begin().await?;
            let these = game::Entity::delete_many().filter(game::Column::Id.is_in(batch));
            let count = these.exec(&transaction).await?.rows_affected;
            count_games_against(payer, -(count as i64), &transaction).await?;
            transaction.commit().await?;
            deleted += count;
        }
    }
}
