//! Reading games.

use std::collections::HashMap;

use kob_protocol::{BotId, FieldedBot, GameId, Opponent, Player, RatingChange, StoredGame, UserId};
use kob_rules::{Map, PerSeat, Record, Seed};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::{
        enums::{DbHouse, DbSeat},
        game, game_player,
        values::{from_json, timestamp},
    },
    error::inconsistent,
};

const GAMES_AT_ONCE: u64 = 100;

impl Store {
    /// A game that is still being played has no steps and no reason.
    pub async fn game(&self, id: GameId) -> StoreResult<Option<StoredGame>> {
        let rows = game::Entity::find_by_id(id.0).all(&self.readers).await?;
        Ok(self.with_players(rows).await?.pop())
    }

    /// A batch of a user's finished games that came after `last`, oldest first.
    pub async fn games_after(&self, user: UserId, last: GameId) -> StoreResult<Vec<StoredGame>> {
        let ids = game_player::Entity::find()
            .select_only()
            .column(game_player::Column::GameId)
            .filter(game_player::Column::UserId.eq(user.0))
            .filter(game_player::Column::Result.is_not_null())
            .filter(game_player::Column::GameId.gt(last.0))
            .order_by_asc(game_player::Column::GameId)
            .limit(GAMES_AT_ONCE)
            .into_query();
        let games = game::Entity::find().filter(game::Column::Id.in_subquery(ids));
        let games = games.order_by_asc(game::Column::Id).all(&self.readers).await?;
        self.with_players(games).await
    }

    pub(crate) async fn with_players(
        &self,
        games: Vec<game::Model>,
    ) -> StoreResult<Vec<StoredGame>> {
        let in_these = game_player::Column::GameId.is_in(games.iter().map(|game| game.id));
        let seats = game_player::Entity::find().filter(in_these).all(&self.readers).await?;
        let nicknames =
            self.nicknames(seats.iter().filter_map(|seat| seat.user_id).collect()).await?;
        let stored_game = |game| game_from_rows(game, &seats, &nicknames);
        games.iter().map(stored_game).collect()
    }
}

/// Matches the rows of `game_players` in which a bot played.
pub fn seats_of_bot(bot: Opponent) -> Expr {
    match bot {
        Opponent::Bot(id) => game_player::Column::BotId.eq(id.0),
        Opponent::House(house) => game_player::Column::House.eq(DbHouse::from(house)),
    }
}

/// Picks one game's two rows from `rows`.
pub(super) fn seats_in(
    game: GameId,
    rows: &[game_player::Model],
) -> StoreResult<PerSeat<&game_player::Model>> {
    let find =
        |seat| rows.iter().find(|row| row.game_id == game.0 && row.seat == DbSeat::from(seat));
    PerSeat::from_fn(find).both().ok_or_else(|| inconsistent("a game lacks a player"))
}

fn game_from_rows(
    game: &game::Model,
    seats: &[game_player::Model],
    nicknames: &HashMap<i64, String>,
) -> StoreResult<StoredGame> {
    let seats = seats_in(GameId(game.id), seats)?;
    let players = seats.map(|seat| player(seat, nicknames));
    let map = Map::parse(&game.map, Map::STARTS.map(Into::into)).map_err(inconsistent)?;
    let steps = PerSeat::new(game.a_steps.as_str(), game.b_steps.as_str());
    let record = Record {
        loser: game.loser.map(Into::into),
        reason: game.reason.map(Into::into),
        seed: Some(Seed::from_bits(game.seed as u64)),
        budget: Some(game.budget as u64),
        names: players.as_ref().map(Player::record_name),
        ..Record::with_steps(map, steps).map_err(inconsistent)?
    };
    let change = |seat: &game_player::Model| {
        Some(RatingChange { before: seat.rating_before?, after: seat.rating_after? })
    };
    Ok(StoredGame {
        id: GameId(game.id),
        kind: game.kind.into(),
        players,
        ratings: seats.map(change).both(),
        played_at: timestamp(game.started_at),
        failures: seats.map(|seat| from_json(seat.failure.as_deref())),
        record,
    })
}

fn player(seat: &game_player::Model, nicknames: &HashMap<i64, String>) -> Player {
    let bot = seat.bot_id.zip(seat.bot_title.clone()).zip(seat.bot_version);
    Player {
        user: seat.user_id.map(UserId),
        nickname: seat.user_id.and_then(|id| nicknames.get(&id).cloned()),
        rating: seat.rating_before,
        bot: bot.map(|((id, title), version)| FieldedBot {
            id: BotId(id),
            title,
            version,
            kind: seat.bot_kind.into(),
        }),
        house: seat.house.map(Into::into),
    }
}
