//! Reading games.

use std::collections::HashMap;

use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::prelude::*, sea_query::SimpleExpr};

use super::{
    PageNumber, Store,
    entities::{game, game_player},
    from_json, from_name, timestamp, to_name,
};
use crate::{
    protocol::{
        BotId, FieldedBot, GameFilter, GameId, GameSummary, Listing, Opponent, Player,
        RatingChange, StoredGame, UserId,
    },
    rules::{Map, PerSeat, Reason, Record, Seed},
    server::{Reply, internal},
};

impl Store {
    /// A game that is still being played has no steps and no reason.
    pub async fn game(&self, id: GameId) -> Reply<Option<StoredGame>> {
        let rows = game::Entity::find_by_id(id.0).all(&self.readers).await?;
        Ok(self.with_players(rows).await?.pop())
    }

    /// Finished games, newest first.
    pub async fn games(
        &self,
        filter: &GameFilter,
        page: PageNumber,
    ) -> Reply<Listing<GameSummary>> {
        use game_player::Column::{BotId, House, UserId};
        let by_player = filter.player.map(|user| UserId.eq(user.0));
        let by_bot = filter.bot.map(|bot| match bot {
            Opponent::Bot(id) => BotId.eq(id.0),
            Opponent::House(house) => House.eq(house.name()),
        });
        let finished =
            game::Entity::find().filter(game::Column::Reason.ne(to_name(Reason::Aborted)));
        let matching = by_player.into_iter().chain(by_bot).fold(finished, with_a_player);
        let (rows, total) =
            page.fetch(matching.order_by_desc(game::Column::Id), &self.readers).await?;
        let games = self.with_players(rows).await?.into_iter().map(|game| GameSummary {
            id: game.id,
            players: game.players,
            loser: game.record.loser,
            reason: game.record.reason.unwrap_or(Reason::Aborted),
            turns: game.record.steps.len() as u32,
            ratings: game.ratings,
            played_at: game.played_at,
        });
        Ok(page.of(games.collect(), total))
    }

    async fn with_players(&self, games: Vec<game::Model>) -> Reply<Vec<StoredGame>> {
        let in_these = game_player::Column::GameId.is_in(games.iter().map(|game| game.id));
        let seats = game_player::Entity::find().filter(in_these).all(&self.readers).await?;
        let nicknames =
            self.nicknames(seats.iter().filter_map(|seat| seat.user_id).collect()).await?;

        let assembled = games.into_iter().map(|game| {
            let find =
                |seat| seats.iter().find(|row| (row.game_id, row.seat) == (game.id, seat as i32));
            let seats =
                PerSeat::from_fn(find).both().ok_or_else(|| internal("a game lacks a player"))?;
            assemble(&game, seats, &nicknames)
        });
        assembled.collect()
    }
}

fn with_a_player(games: Select<game::Entity>, who: SimpleExpr) -> Select<game::Entity> {
    let ids = game_player::Entity::find().select_only().column(game_player::Column::GameId);
    games.filter(game::Column::Id.in_subquery(ids.filter(who).into_query()))
}

fn assemble(
    game: &game::Model,
    seats: PerSeat<&game_player::Model>,
    nicknames: &HashMap<i64, String>,
) -> Reply<StoredGame> {
    let players = seats.map(|seat| player(seat, nicknames));
    let map = Map::parse(&game.map, Map::STARTS.map(Into::into)).map_err(internal)?;
    let record = Record {
        loser: from_name(game.loser.as_deref()),
        reason: from_name(game.reason.as_deref()),
        seed: Some(Seed::from_bits(game.seed as u64)),
        budget: Some(game.budget as u64),
        names: players.as_ref().map(Player::record_name),
        ..Record::with_steps(map, PerSeat::new(&game.a_steps, &game.b_steps)).map_err(internal)?
    };
    let change = |seat: &game_player::Model| {
        Some(RatingChange { before: seat.rating_before?, after: seat.rating_after? })
    };
    Ok(StoredGame {
        id: GameId(game.id),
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
