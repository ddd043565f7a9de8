//! What the public pages of players and bots show.

use std::collections::HashMap;

use kob_protocol::{
    GameId, GameKind, LadderCareer, Opponent, Player, Profile, RatingPoint, Results, UserId,
};
use sea_orm::{QueryOrder, QuerySelect, entity::prelude::*};

use crate::{
    Store, StoreResult,
    entities::{game_player, ladder, ladder_record, user},
    from_json,
    ladder::{entry_of, playing},
    name_of,
    rankings::{bot_standing, ranked_player},
    timestamp,
};

const CHART_GAMES: u64 = 500;
const OPPONENTS: u64 = 500;

impl Store {
    pub async fn profile(&self, id: UserId) -> StoreResult<Option<Profile>> {
        let Some(row) = user::Entity::find_by_id(id.0).one(&self.readers).await? else {
            return Ok(None);
        };
        let own = playing().filter(ladder::Column::OwnerId.eq(id.0));
        let own = own.order_by_desc(ladder::Column::Rating).all(&self.readers).await?;
        let (joined_at, rank) = (timestamp(row.created_at), self.player_rank(&row).await?);
        let chart = self.chart(game_player::Column::UserId.eq(id.0), GameKind::Live).await?;
        Ok(Some(Profile {
            player: ranked_player(row, rank),
            joined_at,
            // The versions are those of whichever bots were fielded, and mean nothing here.
            chart: chart.into_iter().map(|point| RatingPoint { version: None, ..point }).collect(),
            bots: self
                .ladder_players(&own)
                .await?
                .into_iter()
                .filter_map(|player| player.bot)
                .collect(),
        }))
    }

    pub async fn ladder_career(&self, bot: Opponent) -> StoreResult<Option<LadderCareer>> {
        let (entry, its_seats) = match bot {
            Opponent::Bot(id) => (entry_of(id), game_player::Column::BotId.eq(id.0)),
            Opponent::House(house) => (
                ladder::Entity::find().filter(ladder::Column::House.eq(house.name())),
                game_player::Column::House.eq(house.name()),
            ),
        };
        let Some(row) = entry.one(&self.readers).await? else { return Ok(None) };
        let mut paused_by = None;
        if let Some(game) = row.paused_by {
            let seat = game_player::Entity::find().filter(game_player::Column::GameId.eq(game));
            let seat = seat.filter(its_seats.clone()).one(&self.readers).await?;
            paused_by =
                Some((GameId(game), seat.and_then(|seat| from_json(seat.failure.as_deref()))));
        }
        Ok(Some(LadderCareer {
            state: row.form().state,
            version: row.version,
            version_games: row.version_games,
            standing: bot_standing(&row, self.bot_rank(&row).await?),
            paused_by,
            chart: self.chart(its_seats, GameKind::Ladder).await?,
            opponents: self.records(row.id).await?,
        }))
    }

    /// The rating before the first of the latest games, and after each.
    async fn chart(&self, whose: Expr, kind: GameKind) -> StoreResult<Vec<RatingPoint>> {
        use game_player::Column::{GameId, Kind, RatingAfter};
        let rated = game_player::Entity::find().filter(whose).filter(Kind.eq(name_of(kind)));
        let latest =
            rated.filter(RatingAfter.is_not_null()).order_by_desc(GameId).limit(CHART_GAMES);
        let seats = latest.all(&self.readers).await?;
        let start = seats.last().map(|seat| (seat.rating_before, seat.bot_version));
        let rest = seats.iter().rev().map(|seat| (seat.rating_after, seat.bot_version));
        let points = start.into_iter().chain(rest);
        Ok(points
            .filter_map(|(rating, version)| Some(RatingPoint { rating: rating?, version }))
            .collect())
    }

    async fn records(&self, entry: i64) -> StoreResult<Vec<(Player, Results)>> {
        use ladder_record::Column::{Draws, EntryId, Losses, OpponentId, Wins};
        let games = [Draws, Losses]
            .map(ColumnTrait::into_expr)
            .into_iter()
            .fold(Wins.into_expr(), sea_orm::ExprTrait::add);
        let records = ladder_record::Entity::find().filter(EntryId.eq(entry));
        let records = records.order_by_desc(games).order_by_asc(OpponentId).limit(OPPONENTS);
        let records = records.all(&self.readers).await?;
        let met = ladder::Column::Id.is_in(records.iter().map(|record| record.opponent_id));
        let rows = ladder::Entity::find().filter(met).all(&self.readers).await?;
        let ids = rows.iter().map(|row| row.id);
        let mut players: HashMap<_, _> = ids.zip(self.ladder_players(&rows).await?).collect();
        let named = |record: &ladder_record::Model| {
            Some((players.remove(&record.opponent_id)?, record.results()))
        };
        Ok(records.iter().filter_map(named).collect())
    }
}
