//! Writing games: a row at the start, and the result with both ratings at the end.

use sea_orm::{
    ActiveValue::{NotSet, Set},
    DatabaseTransaction, IntoActiveModel, QuerySelect, QueryTrait,
    entity::prelude::*,
};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{
    Store,
    accounts::shown,
    entities::{game, game_player, user},
    now, to_json, to_name,
};
use crate::{
    protocol::{Budget, Failure, GameId, Player, RatingChange, UserId},
    rules::{Loser, Map, PerSeat, Reason, Record, Seat, Seed},
    server::{Reply, internal},
};

impl Store {
    pub async fn start_game(
        &self,
        map: &Map,
        seed: Seed,
        budget: Budget,
        rated: bool,
        players: PerSeat<&Player>,
    ) -> Reply<GameId> {
        let transaction = self.begin().await?;
        let row = game::ActiveModel {
            id: NotSet,
            map: Set(map.digits()),
            a_steps: Set(String::new()),
            b_steps: Set(String::new()),
            loser: Set(None),
            reason: Set(None),
            seed: Set(seed.bits() as i64),
            budget: Set(budget.ops() as i64),
            rated: Set(rated),
            started_at: Set(now()),
        };
        let id = game::Entity::insert(row).exec(&transaction).await?.last_insert_id;
        let seats = Seat::BOTH.map(|seat| seat_row(id, seat, players[seat]).into_active_model());
        game_player::Entity::insert_many(seats).exec_without_returning(&transaction).await?;
        transaction.commit().await?;
        Ok(GameId(id))
    }

    /// Stores the result and rates the players, all or nothing. A second call changes nothing, so
    /// it is safe to try again.
    pub async fn finish_game(
        &self,
        id: GameId,
        record: &Record,
        failures: &PerSeat<Option<Failure>>,
    ) -> Reply<Option<PerSeat<RatingChange>>> {
        let transaction = self.begin().await?;
        let row = game::Entity::find_by_id(id.0).one(&transaction).await?;
        let row = row.ok_or_else(|| internal("a live game has no row"))?;
        if row.reason.is_some() {
            drop(transaction);
            return Ok(self.game(id).await?.and_then(|game| game.ratings));
        }
        let mut seats = PerSeat::new(None, None);
        for seat in Seat::BOTH {
            seats[seat] =
                game_player::Entity::find_by_id((id.0, seat as i32)).one(&transaction).await?;
        }
        let seats = seats.both().ok_or_else(|| internal("a game lacks a player"))?;
        let changes = match (record.loser, seats.as_ref().map(|seat| seat.user_id).both()) {
            (Some(loser), Some(users)) if row.rated => rate(users, loser, &transaction).await?,
            _ => None,
        };
        for seat in Seat::BOTH {
            let mut player = seats[seat].clone().into_active_model();
            player.failure = Set(to_json(failures[seat].as_ref()));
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
        Ok(changes)
    }

    /// Ends the games that the last run left unfinished, and says who was playing in them.
    pub async fn abort_unfinished(&self) -> Reply<Vec<(UserId, GameId)>> {
        let transaction = self.begin().await?;
        let unfinished = game::Column::Reason.is_null();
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

fn seat_row(game_id: i64, seat: Seat, player: &Player) -> game_player::Model {
    let bot = player.bot.as_ref();
    game_player::Model {
        game_id,
        seat: seat as i32,
        user_id: player.user.map(|user| user.0),
        bot_id: bot.map(|bot| bot.id.0),
        bot_version: bot.map(|bot| bot.version),
        bot_title: bot.map(|bot| bot.title.clone()),
        house: to_name(player.house),
        rating_before: player.rating,
        rating_after: None,
        failure: None,
    }
}

async fn rate(
    ids: PerSeat<i64>,
    loser: Loser,
    transaction: &DatabaseTransaction,
) -> Reply<Option<PerSeat<RatingChange>>> {
    let find = |id| user::Entity::find_by_id(id).one(transaction);
    let Some(users) = PerSeat::new(find(ids.a).await?, find(ids.b).await?).both() else {
        return Ok(None);
    };
    let before = users.as_ref().map(|user| Glicko2Rating {
        rating: user.rating,
        deviation: user.deviation,
        volatility: user.volatility,
    });
    let for_a = match loser {
        Loser::A => Outcomes::LOSS,
        Loser::B => Outcomes::WIN,
        Loser::Both => Outcomes::DRAW,
    };
    let (a, b) = glicko2(&before.a, &before.b, &for_a, &Glicko2Config::new());
    let after = PerSeat::new(a, b);
    for seat in Seat::BOTH {
        let user = &users[seat];
        let counted = |result| i32::from(loser.result_for(seat) == result);
        let rated = user::ActiveModel {
            rating: Set(after[seat].rating),
            deviation: Set(after[seat].deviation),
            volatility: Set(after[seat].volatility),
            wins: Set(user.wins + counted(1)),
            draws: Set(user.draws + counted(0)),
            losses: Set(user.losses + counted(-1)),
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
