//! Writing live games: a row at the start, and the result with both ratings at the end.

use kob_protocol::{Failure, GameEnd, GameId, GameKind, Player, RatingChange, UserId};
use kob_ranking::{glicko::rating_changes, players::rate_game};
use kob_rules::{Budget, Loser, Map, PerSeat, Record, Seat, Seed};
use sea_orm::{ActiveValue::Set, Condition, IntoActiveModel, QuerySelect, entity::prelude::*};

use super::{
    inserting::{GameCause, game_row, insert_rows, seat_row},
    reading::seats_in,
};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        enums::DbReason,
        game, game_player, user,
        values::{now, to_json},
    },
    error::inconsistent,
};

impl Store {
    pub async fn start_game(
        &self,
        map: &Map,
        seed: Seed,
        budget: Budget,
        rated: bool,
        players: PerSeat<&Player>,
        payer: Option<UserId>,
    ) -> StoreResult<GameId> {
        let transaction = self.begin().await?;
        let record = Record { seed: Some(seed), budget: Some(budget.ops()), ..Record::new(*map) };
        let row = game_row(&record, GameCause::Live { payer }, rated);
        let seats = players.map(|player| seat_row(player, GameKind::Live));
        let id = insert_rows(row, seats, &transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Stores the result and rates the players, all or nothing. It gives the end as it is stored. A
    /// second call changes nothing, so it is safe to try again, or after another node has aborted it.
    pub async fn finish_game(
        &self,
        id: GameId,
        record: &Record,
        failures: &PerSeat<Option<Failure>>,
    ) -> StoreResult<GameEnd> {
        let transaction = self.begin().await?;
        let row = game::Entity::find_by_id(id.0).one(&transaction).await?;
        let row = row.ok_or_else(|| inconsistent("a live game has no row"))?;
        if row.reason.is_some() {
            drop(transaction);
            let stored = self.game(id).await?.ok_or(StoreError::NotFound)?;
            return Ok(GameEnd::of(id, &stored.record, stored.ratings, stored.failures));
        }

        let seats = game_player::Entity::find().filter(game_player::Column::GameId.eq(id.0));
        let seats = seats.all(&transaction).await?;
        let seats = seats_in(id, &seats)?;
        let user_ids = seats.map(|seat| seat.user_id).both();
        let changes = match (record.loser, user_ids) {
            (Some(loser), Some(ids)) if row.rated => rate_players(ids, loser, &transaction).await?,
            _ => None,
        };
        for seat in Seat::BOTH {
            let mut player = seats[seat].clone().into_active_model();
            // A failure can quote the bot's code. If its owner has deleted their account during the
            // game, the seat no longer names the bot, and must not keep that either.
            let failure = failures[seat].as_ref().filter(|_| seats[seat].bot_id.is_some());
            player.failure = Set(to_json(failure));
            player.result = Set(record.loser.map(|loser| loser.result_for(seat).into()));
            if let Some(changes) = changes {
                player.rating_before = Set(Some(changes[seat].before));
                player.rating_after = Set(Some(changes[seat].after));
            }
            player.update(&transaction).await?;
        }
        let finished = game::ActiveModel {
            a_steps: Set(record.digits(Seat::A)),
            b_steps: Set(record.digits(Seat::B)),
            loser: Set(record.loser.map(Into::into)),
            reason: Set(record.reason.map(Into::into)),
            ..row.into_active_model()
        };
        finished.update(&transaction).await?;
        transaction.commit().await?;
        Ok(GameEnd::of(id, record, changes, failures.clone()))
    }

    pub async fn unfinished_games(&self) -> StoreResult<Vec<GameId>> {
        let games = game::Entity::find().filter(game::Column::Reason.is_null());
        let ids = games.select_only().column(game::Column::Id).into_tuple::<i64>();
        Ok(ids.all(&self.readers).await?.into_iter().map(GameId).collect())
    }

    /// Ends those of the games that are still unfinished.
    pub async fn abort_games(&self, games: &[GameId]) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let unfinished = Condition::all()
            .add(game::Column::Id.is_in(games.iter().map(|game| game.0)))
            .add(game::Column::Reason.is_null());
        let aborted =
            game::ActiveModel { reason: Set(Some(DbReason::Aborted)), ..Default::default() };
        game::Entity::update_many().set(aborted).filter(unfinished).exec(&transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// `None`, and nobody is rated, if either user no longer exists.
async fn rate_players(
    user_ids: PerSeat<i64>,
    loser: Loser,
    transaction: &Transaction,
) -> StoreResult<Option<PerSeat<RatingChange>>> {
    let a = user::Entity::find_by_id(user_ids.a).one(transaction).await?;
    let b = user::Entity::find_by_id(user_ids.b).one(transaction).await?;
    let Some(users) = PerSeat::new(a, b).both() else { return Ok(None) };
    let before = users.as_ref().map(user::Model::glicko);
    let after = rate_game(before, loser);
    for seat in Seat::BOTH {
        let mut results = users[seat].results();
        results.add(loser.result_for(seat), 1);
        let rated = user::ActiveModel {
            id: Set(users[seat].id),
            rating: Set(after[seat].rating),
            deviation: Set(after[seat].deviation),
            volatility: Set(after[seat].volatility),
            wins: Set(results.wins),
            draws: Set(results.draws),
            losses: Set(results.losses),
            rated_at: Set(Some(now())),
            ..Default::default()
        };
        rated.update(transaction).await?;
    }
    Ok(Some(rating_changes(before, after)))
}
