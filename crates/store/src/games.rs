//! Reading games.

use std::collections::HashMap;

use kob_protocol::{BotId, FieldedBot, GameId, Player, RatingChange, StoredGame, UserId};
use kob_rules::{Map, PerSeat, Record, Seed};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::{game, game_player},
    error::inconsistent,
    from_json, from_name, timestamp,
};

const GAMES_AT_ONCE: u64 = 100;

impl Store {
    /// A game that is still being played has no steps and no reason.
    pub async fn game(&self, id: GameId) -> StoreResult<Option<StoredGame>> {
        let rows = game::Entity::find_by_id(id.0).all(&self.readers).await?;
        Ok(self.with_players(rows).await?.pop())
    }

    /// The next few of a user's finished games, oldest first.
    pub async fn games_after(&self, user: UserId, last: GameId) -> StoreResult<Vec<StoredGame>> {
        use game_player::Column::{GameId, Result, UserId};
        let seats =
            game_player::Entity::find().filter(UserId.eq(user.0)).filter(Result.is_not_null());
        let ids = seats.select_only().column(GameId).filter(GameId.gt(last.0));
        let ids = ids.order_by_asc(GameId).limit(GAMES_AT_ONCE).into_query();
        let games = game::Entity::find().filter(game::Column::Id.in_subquery(ids));
        self.with_players(games.order_by_asc(game::Column::Id).all(&self.readers).await?).await
    }

    pub(super) async fn with_players(
        &self,
        games: Vec<game::Model>,
    ) -> StoreResult<Vec<StoredGame>> {
        let in_these = game_player::Column::GameId.is_in(games.iter().map(|game| game.id));
        let seats = game_player::Entity::find().filter(in_these).all(&self.readers).await?;
        let nicknames =
            self.nicknames(seats.iter().filter_map(|seat| seat.user_id).collect()).await?;

        let assembled = games.into_iter().map(|game| {
            let find =
                |seat| seats.iter().find(|row| (row.game_id, row.seat) == (game.id, seat as i32));
            let seats = PerSeat::from_fn(find)
                .both()
                .ok_or_else(|| inconsistent("a game lacks a player"))?;
            assemble(&game, seats, &nicknames)
        });
        assembled.collect()
    }
}

fn assemble(
    game: &game::Model,
    seats: PerSeat<&game_player::Model>,
    nicknames: &HashMap<i64, String>,
) -> StoreResult<StoredGame> {
    let players = seats.map(|seat| player(seat, nicknames));
    let map = Map::parse(&game.map, Map::STARTS.map(Into::into)).map_err(inconsistent)?;
    let record = Record {
        loser: from_name(game.loser.as_deref()),
        reason: from_name(game.reason.as_deref()),
        seed: Some(Seed::from_bits(game.seed as u64)),
        budget: Some(game.budget as u64),
        names: players.as_ref().map(Player::record_name),
        ..Record::with_steps(map, PerSeat::new(&game.a_steps, &game.b_steps))
            .map_err(inconsistent)?
    };
    let change = |seat: &game_player::Model| {
        Some(RatingChange { before: seat.rating_before?, after: seat.rating_after? })
    };
    Ok(StoredGame {
        id: GameId(game.id),
        kind: from_name(Some(&game.kind)).unwrap_or_default(),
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
        bot: bot.map(|((id, title), version)| FieldedBot { id: BotId(id), title, version }),
        house: from_name(seat.house.as_deref()),
    }
}
