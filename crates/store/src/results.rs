//! Writing live games: a row at the start, and the result with both ratings at the end.

use kob_protocol::{Failure, GameEnd, GameId, GameKind, Player, RatingChange, UserId};
use kob_ranking::ladder::outcome;
use kob_rules::{Budget, GameResult, Loser, Map, PerSeat, Reason, Record, Seat, Seed};
use sea_orm::{
    ActiveValue::Set, DatabaseTransaction, IntoActiveModel, QuerySelect, QueryTrait,
    entity::prelude::*,
};
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::{
    Store, StoreError, StoreResult,
    accounts::shown,
    entities::{game, game_player, user},
    error::inconsistent,
    game_rows::{game_row, insert, seat_row},
    to_json, to_name,
};

impl Store {
    pub async fn start_game(
        &self,
        map: &Map,
        seed: Seed,
        budget: Budget,
        rated: bool,
        players: PerSeat<&Player>,
    ) -> StoreResult<GameId> {
        let transaction = self.begin().await?;
        let record = Record { seed: Some(seed), budget: Some(budget.ops()), ..Record::new(*map) };
        let row = game_row(&record, GameKind::Live, rated);
        let id = insert(
            row,
            PerSeat::from_fn(|seat| seat_row(players, seat, GameKind::Live)),
            &transaction,
        )
        .await?;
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
        let mut seats = PerSeat::new(None, None);
        for seat in Seat::BOTH {
            seats[seat] =
                game_player::Entity::find_by_id((id.0, seat as i32)).one(&transaction).await?;
        }
        let seats = seats.both().ok_or_else(|| inconsistent("a game lacks a player"))?;
        let changes = match (record.loser, seats.as_ref().map(|seat| seat.user_id).both()) {
            (Some(loser), Some(users)) if row.rated => rate(users, loser, &transaction).await?,
            _ => None,
        };
        for seat in Seat::BOTH {
            let mut player = seats[seat].clone().into_active_model();
            // It can quote the code of someone who has just deleted their account.
            let failure = failures[seat].as_ref().filter(|_| seats[seat].bot_id.is_some());
            player.failure = Set(to_json(failure));
            player.result = Set(record.loser.map(|loser| loser.result_for(seat).sign().into()));
            if let Some(changes) = changes {
                player.rating_before = Set(Some(changes[seat].before));
                player.rating_after = Set(Some(changes[seat].after));
            }
            player.update(&transaction).await?;
        }
        let finished = game::ActiveModel {
            a_steps: Set(record.digits(Seat::A)),
            b_steps: Set(record.digits(Seat::B)),
            loser: Set(to_name(record.loser)),
            reason: Set(to_name(record.reason)),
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

    /// Ends those of the games that are still unfinished, and says who was playing in them.
    pub async fn abort_games(&self, games: &[GameId]) -> StoreResult<Vec<(UserId, GameId)>> {
        use sea_orm::ExprTrait;
        let transaction = self.begin().await?;
        let named = game::Column::Id.is_in(games.iter().map(|game| game.0));
        let unfinished = named.and(game::Column::Reason.is_null());
        let ids =
            game::Entity::find().select_only().column(game::Column::Id).filter(unfinished.clone());
        let in_them = game_player::Column::GameId.in_subquery(ids.into_query());
        let seats = game_player::Entity::find().filter(in_them).all(&transaction).await?;
        let aborted =
            game::ActiveModel { reason: Set(to_name(Reason::Aborted)), ..Default::default() };
        game::Entity::update_many().set(aborted).filter(unfinished).exec(&transaction).await?;
        transaction.commit().await?;
        let users =
            seats.iter().filter_map(|seat| Some((UserId(seat.user_id?), GameId(seat.game_id))));
        Ok(users.collect())
    }
}

async fn rate(
    ids: PerSeat<i64>,
    loser: Loser,
    transaction: &DatabaseTransaction,
) -> StoreResult<Option<PerSeat<RatingChange>>> {
    let find = |id| user::Entity::find_by_id(id).one(transaction);
    let Some(users) = PerSeat::new(find(ids.a).await?, find(ids.b).await?).both() else {
        return Ok(None);
    };
    let before = users.as_ref().map(|user| Glicko2Rating {
        rating: user.rating,
        deviation: user.deviation,
        volatility: user.volatility,
    });
    let for_a = outcome(loser.result_for(Seat::A));
    let (a, b) = glicko2(&before.a, &before.b, &for_a, &Glicko2Config::new());
    let after = PerSeat::new(a, b);
    for seat in Seat::BOTH {
        let user = &users[seat];
        let counted = |result| i32::from(loser.result_for(seat) == result);
        let rated = user::ActiveModel {
            rating: Set(after[seat].rating),
            deviation: Set(after[seat].deviation),
            volatility: Set(after[seat].volatility),
            wins: Set(user.wins + counted(GameResult::Win)),
            draws: Set(user.draws + counted(GameResult::Draw)),
            losses: Set(user.losses + counted(GameResult::Loss)),
            ..user.clone().into_active_model()
        };
        rated.update(transaction).await?;
    }
    let change = |seat| RatingChange {
        before: shown(before[seat].rating),
        after: shown(after[seat].rating),
    };
    Ok(Some(PerSeat::from_fn(change)))
}
