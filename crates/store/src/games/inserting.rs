//! Turning a game into new rows.

use std::time::Duration;

use kob_protocol::{Failure, GameId, GameKind, Player, RatingChange};
use kob_rules::{GameResult, PerSeat, Record, Seat};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    DatabaseTransaction,
    entity::prelude::*,
};

use crate::{
    StoreResult,
    entities::{
        game, game_player,
        values::{now, to_json},
    },
};

/// A ladder or tournament game. Unlike a live game, it gets its rows only once it has ended.
pub struct PlayedGame {
    pub record: Record,
    pub players: PerSeat<Player>,
    pub failures: PerSeat<Option<Failure>>,
    pub cpu: PerSeat<Duration>,
}

impl PlayedGame {
    pub(crate) fn result_for(&self, seat: Seat) -> GameResult {
        self.record.loser.map_or(GameResult::Draw, |loser| loser.result_for(seat))
    }
}

pub async fn insert_played_game(
    game: &PlayedGame,
    kind: GameKind,
    ratings: Option<PerSeat<RatingChange>>,
    transaction: &DatabaseTransaction,
) -> StoreResult<GameId> {
    let seats = PerSeat::from_fn(|seat| game_player::ActiveModel {
        rating_before: Set(ratings.map(|ratings| ratings[seat].before)),
        rating_after: Set(ratings.map(|ratings| ratings[seat].after)),
        failure: Set(to_json(game.failures[seat].as_ref())),
        result: Set(Some(game.result_for(seat).into())),
        ..seat_row(&game.players[seat], kind)
    });
    insert_rows(game_row(&game.record, kind, ratings.is_some()), seats, transaction).await
}

pub(super) async fn insert_rows(
    game: game::ActiveModel,
    seats: PerSeat<game_player::ActiveModel>,
    transaction: &DatabaseTransaction,
) -> StoreResult<GameId> {
    let id = game::Entity::insert(game).exec(transaction).await?.last_insert_id;
    let seats = Seat::BOTH.map(|seat| game_player::ActiveModel {
        game_id: Set(id),
        seat: Set(seat.into()),
        ..seats[seat].clone()
    });
    game_player::Entity::insert_many(seats).exec_without_returning(transaction).await?;
    Ok(GameId(id))
}

pub(super) fn game_row(record: &Record, kind: GameKind, rated: bool) -> game::ActiveModel {
    game::ActiveModel {
        id: NotSet,
        map: Set(record.map.digits()),
        a_steps: Set(record.digits(Seat::A)),
        b_steps: Set(record.digits(Seat::B)),
        loser: Set(record.loser.map(Into::into)),
        reason: Set(record.reason.map(Into::into)),
        seed: Set(record.seed.unwrap_or_default().bits() as i64),
        budget: Set(record.budget.unwrap_or_default() as i64),
        rated: Set(rated),
        started_at: Set(now()),
        kind: Set(kind.into()),
    }
}

pub(super) fn seat_row(player: &Player, kind: GameKind) -> game_player::ActiveModel {
    let bot = player.bot.as_ref();
    game_player::ActiveModel {
        user_id: Set(player.user.map(|user| user.0)),
        bot_id: Set(bot.map(|bot| bot.id.0)),
        bot_version: Set(bot.map(|bot| bot.version)),
        bot_title: Set(bot.map(|bot| bot.title.clone())),
        house: Set(player.house.map(Into::into)),
        rating_before: Set(player.rating),
        kind: Set(kind.into()),
        ..Default::default()
    }
}
