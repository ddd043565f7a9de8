//! Reading games.

use std::collections::HashMap;

use sea_orm::{
    Condition, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*, sea_query::SimpleExpr,
};

use super::{
    PageNumber, Store,
    entities::{game, game_player, tournament_game},
    from_json, from_name, name_of, timestamp, to_name,
};
use crate::{
    protocol::{
        BotId, EntrantId, FieldedBot, GameFilter, GameId, GameSummary, Listing, Opponent, Player,
        RatingChange, StoredGame, UserId,
    },
    rules::{Loser, Map, PerSeat, Reason, Record, Seat, Seed},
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
        let seated = by_player.into_iter().chain(by_bot).map(|who| with_a_player(who, filter.lost));
        let kind =
            filter.kind.map(|kind| Condition::all().add(game::Column::Kind.eq(name_of(kind))));
        let conditions = seated.chain(kind).chain(filter.pairing.map(of_a_pairing));
        let matching = conditions.fold(finished, QueryFilter::filter);
        let (rows, total) =
            page.fetch(matching.order_by_desc(game::Column::Id), &self.readers).await?;
        let games = self.with_players(rows).await?.into_iter().map(|game| GameSummary {
            id: game.id,
            kind: game.kind,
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

fn with_a_player(who: SimpleExpr, lost: bool) -> Condition {
    let seats =
        game_player::Entity::find().select_only().column(game_player::Column::GameId).filter(who);
    let among =
        |seats: Select<_>| Condition::all().add(game::Column::Id.in_subquery(seats.into_query()));
    if !lost {
        return among(seats);
    }
    let lost_as = |seat: Seat| {
        among(seats.clone().filter(game_player::Column::Seat.eq(seat as i32)))
            .add(game::Column::Loser.eq(name_of(Loser::only(seat))))
    };
    Condition::any().add(lost_as(Seat::A)).add(lost_as(Seat::B))
}

fn of_a_pairing((one, other): (EntrantId, EntrantId)) -> Condition {
    let games = tournament_game::Entity::find()
        .select_only()
        .column(tournament_game::Column::GameId)
        .filter(tournament_game::Column::FirstId.eq(one.0.min(other.0)))
        .filter(tournament_game::Column::SecondId.eq(one.0.max(other.0)));
    Condition::all().add(game::Column::Id.in_subquery(games.into_query()))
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
