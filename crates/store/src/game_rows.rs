//! A game as new rows.

use std::time::Duration;

use kob_protocol::{Failure, GameId, GameKind, Player, RatingChange};
use kob_rules::{Directions, GameResult, PerSeat, Record, Seat};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    DatabaseTransaction,
    entity::prelude::*,
};

use crate::{
    StoreResult,
    entities::{game, game_player},
    name_of, now, to_json, to_name,
};

/// A game that was played to its end before it had a row.
pub struct PlayedGame {
    pub record: Record,
    pub players: PerSeat<Player>,
    pub failures: PerSeat<Option<Failure>>,
    pub cpu: PerSeat<Duration>,
}

impl PlayedGame {
    pub fn result_for(&self, seat: Seat) -> GameResult {
        self.record.loser.map_or(GameResult::Draw, |loser| loser.result_for(seat))
    }

    /// Whether a bot forfeited while it had a safe move. Many simple bots fail when they have none,
    /// and have lost by then anyway.
    pub fn threw_away(&self, seat: Seat) -> bool {
        self.failures[seat].is_some()
            && self.record.last_position().safe_moves(seat) != Directions::NONE
    }
}

pub(super) async fn insert_game(
    game: &PlayedGame,
    kind: GameKind,
    ratings: Option<PerSeat<RatingChange>>,
    transaction: &DatabaseTransaction,
) -> StoreResult<GameId> {
    let seats = PerSeat::from_fn(|seat| game_player::ActiveModel {
        rating_before: Set(ratings.map(|ratings| ratings[seat].before)),
        rating_after: Set(ratings.map(|ratings| ratings[seat].after)),
        failure: Set(to_json(game.failures[seat].as_ref())),
        result: Set(Some(game.result_for(seat).sign().into())),
        ..seat_row(game.players.as_ref(), seat, kind)
    });
    insert(game_row(&game.record, kind, ratings.is_some()), seats, transaction).await
}

pub(super) async fn insert(
    game: game::ActiveModel,
    seats: PerSeat<game_player::ActiveModel>,
    transaction: &DatabaseTransaction,
) -> StoreResult<GameId> {
    let id = game::Entity::insert(game).exec(transaction).await?.last_insert_id;
    let seats = Seat::BOTH.map(|seat| game_player::ActiveModel {
        game_id: Set(id),
        seat: Set(seat as i32),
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
        loser: Set(to_name(record.loser)),
        reason: Set(to_name(record.reason)),
        seed: Set(record.seed.unwrap_or_default().bits() as i64),
        budget: Set(record.budget.unwrap_or_default() as i64),
        rated: Set(rated),
        started_at: Set(now()),
        kind: Set(name_of(kind)),
    }
}

pub(super) fn seat_row(
    players: PerSeat<&Player>,
    seat: Seat,
    kind: GameKind,
) -> game_player::ActiveModel {
    let (player, bot) = (players[seat], players[seat].bot.as_ref());
    let repeats_user = seat == Seat::B && player.user.is_some() && player.user == players.a.user;
    game_player::ActiveModel {
        user_id: Set(player.user.map(|user| user.0)),
        bot_id: Set(bot.map(|bot| bot.id.0)),
        bot_version: Set(bot.map(|bot| bot.version)),
        bot_title: Set(bot.map(|bot| bot.title.clone())),
        house: Set(to_name(player.house)),
        rating_before: Set(player.rating),
        kind: Set(name_of(kind)),
        repeats_user: Set(repeats_user),
        repeats_bot: Set(repeats_user && player.as_opponent() == players.a.as_opponent()),
        ..Default::default()
    }
}
