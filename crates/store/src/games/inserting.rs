//! Turning a game into new rows.

use std::time::Duration;

use kob_protocol::{Failure, GameId, GameKind, Player, RatingChange, TournamentId, UserId};
use kob_rules::{GameResult, PerSeat, Record, Seat};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    entity::prelude::*,
};

use crate::{
    StoreResult, Transaction,
    entities::{
        game, game_player,
        values::{now, to_json},
    },
    storage::count_games_against,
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

/// Why a game was played, and so whose quota it counts in.
#[derive(Clone, Copy)]
pub enum GameCause {
    Live { payer: Option<UserId> },
    Ladder { payer: UserId },
    Tournament { id: TournamentId, organiser: UserId },
}

impl GameCause {
    fn kind(self) -> GameKind {
        match self {
            Self::Live { .. } => GameKind::Live,
            Self::Ladder { .. } => GameKind::Ladder,
            Self::Tournament { .. } => GameKind::Tournament,
        }
    }

    fn payer(self) -> Option<UserId> {
        match self {
            Self::Live { payer } => payer,
            Self::Ladder { payer } | Self::Tournament { organiser: payer, .. } => Some(payer),
        }
    }

    fn tournament(self) -> Option<TournamentId> {
        match self {
            Self::Tournament { id, .. } => Some(id),
            Self::Live { .. } | Self::Ladder { .. } => None,
        }
    }
}

pub async fn insert_played_game(
    game: &PlayedGame,
    cause: GameCause,
    ratings: Option<PerSeat<RatingChange>>,
    transaction: &Transaction,
) -> StoreResult<GameId> {
    let seats = PerSeat::from_fn(|seat| game_player::ActiveModel {
        rating_before: Set(ratings.map(|ratings| ratings[seat].before)),
        rating_after: Set(ratings.map(|ratings| ratings[seat].after)),
        failure: Set(to_json(game.failures[seat].as_ref())),
        result: Set(Some(game.result_for(seat).into())),
        ..seat_row(&game.players[seat], cause.kind())
    });
    insert_rows(game_row(&game.record, cause, ratings.is_some()), seats, transaction).await
}

pub(super) async fn insert_rows(
    game: game::ActiveModel,
    seats: PerSeat<game_player::ActiveModel>,
    transaction: &Transaction,
) -> StoreResult<GameId> {
    if let Set(Some(payer)) = game.payer_id {
        count_games_against(UserId(payer), 1, transaction).await?;
    }
    let id = game::Entity::insert(game).exec(transaction).await?.last_insert_id;
    let seats = Seat::BOTH.map(|seat| game_player::ActiveModel {
        game_id: Set(id),
        seat: Set(seat.into()),
        ..seats[seat].clone()
    });
    game_player::Entity::insert_many(seats).exec_without_returning(transaction).await?;
    Ok(GameId(id))
}

pub(super) fn game_row(record: &Record, cause: GameCause, rated: bool) -> game::ActiveModel {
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
        kind: Set(cause.kind().into()),
        payer_id: Set(cause.payer().map(|payer| payer.0)),
        tournament_id: Set(cause.tournament().map(|id| id.0)),
    }
}

pub(super) fn seat_row(player: &Player, kind: GameKind) -> game_player::ActiveModel {
    let bot = player.bot.as_ref();
    game_player::ActiveModel {
        user_id: Set(player.user.map(|user| user.0)),
        bot_id: Set(bot.map(|bot| bot.id.0)),
        bot_version: Set(bot.map(|bot| bot.version)),
        bot_title: Set(bot.map(|bot| bot.title.clone())),
        bot_kind: Set(bot.map(|bot| bot.kind).unwrap_or_default().into()),
        house: Set(player.house.map(Into::into)),
        rating_before: Set(player.rating),
        kind: Set(kind.into()),
        ..Default::default()
    }
}
