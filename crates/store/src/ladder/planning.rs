//! The ladder's planned games. A game has a row of `ladder_fixtures` from when it is planned, and
//! the transaction that stores its result deletes that row. So after a restart a game is either
//! played again or counted, never both.

use kob_protocol::BotId;
use kob_protocol::{Player, UserId};
use kob_ranking::ladder::{
    BotRating,
    pairing::{Candidate, NEIGHBOURS},
};
use kob_ranking::ladder::{PlacingBot, placement_seconds_left};
use kob_rules::{PerSeat, Seed};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, QueryOrder, QuerySelect,
    entity::prelude::*,
};

use super::{active_ladder_rows, unsettled_ladder_rows};
use crate::{
    Store, StoreResult, Transaction,
    entities::{ladder, ladder_fixture},
};

/// A user's bot or a house bot, by its row of the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LadderBotId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlannedGameId(pub(super) i64);

/// A user's bot whose rating needs more games.
#[derive(Clone, Copy)]
pub struct UnsettledBot {
    pub id: LadderBotId,
    pub owner: UserId,
    pub rating: BotRating,
}

#[derive(Clone, Copy)]
pub struct PlannedLadderGame {
    pub id: PlannedGameId,
    /// Who is charged its CPU time: the owner of the bot that needed the game.
    pub payer: UserId,
    pub bots: PerSeat<LadderBotId>,
    pub seed: Seed,
}

impl Store {
    /// Those with the fewest games first.
    pub async fn unsettled_bots(&self) -> StoreResult<Vec<UnsettledBot>> {
        let rows = unsettled_ladder_rows().order_by_asc(ladder::Column::VersionGames);
        let unsettled = |row: ladder::Model| {
            let owner = UserId(row.owner_id?);
            Some(UnsettledBot { id: LadderBotId(row.id), owner, rating: row.bot_rating() })
        };
        Ok(rows.all(&self.readers).await?.into_iter().filter_map(unsettled).collect())
    }

    /// The seconds until that bot is placed. `None` unless it is being placed.
    pub async fn placement_seconds_left(
        &self,
        bot: BotId,
        cores: usize,
    ) -> StoreResult<Option<f64>> {
        let rows = unsettled_ladder_rows().all(&self.readers).await?;
        let placing = |row: &ladder::Model| PlacingBot {
            games_played: row.version_games,
            cpu_seconds: row.cpu_seconds,
        };
        let all: Vec<_> = rows.iter().map(placing).collect();
        let own = rows.iter().find(|row| row.bot_id == Some(bot.0));
        Ok(own.map(|own| placement_seconds_left(placing(own), &all, cores)))
    }

    /// The closest in rating on either side, among the house's and other users' bots.
    pub async fn ladder_neighbours(
        &self,
        bot: &UnsettledBot,
    ) -> StoreResult<Vec<(LadderBotId, Candidate)>> {
        use ladder::Column::{OwnerId, Rating};
        let of_others = Condition::any().add(OwnerId.is_null()).add(OwnerId.ne(bot.owner.0));
        let others = active_ladder_rows().filter(of_others).limit(NEIGHBOURS);
        let rating = bot.rating.glicko.rating;
        let above = others.clone().filter(Rating.gte(rating)).order_by_asc(Rating);
        let below = others.filter(Rating.lt(rating)).order_by_desc(Rating);

        let mut rows = above.all(&self.readers).await?;
        rows.extend(below.all(&self.readers).await?);
        let candidate = |row: ladder::Model| {
            let wants_games = row.bot_rating().wants_games(0);
            (
                LadderBotId(row.id),
                Candidate { rating: row.rating, cpu_seconds: row.cpu_seconds, wants_games },
            )
        };
        Ok(rows.into_iter().map(candidate).collect())
    }

    /// Plans two games on one map, with the seats swapped, unless either bot has just left, or the
    /// first has just settled.
    pub async fn plan_ladder_games(
        &self,
        bot: &UnsettledBot,
        opponent: LadderBotId,
        seed: Seed,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let first = unsettled_ladder_rows().filter(ladder::Column::Id.eq(bot.id.0));
        let second = active_ladder_rows().filter(ladder::Column::Id.eq(opponent.0));
        if first.exists(&transaction).await? && second.exists(&transaction).await? {
            let game = |a: LadderBotId, b: LadderBotId| ladder_fixture::ActiveModel {
                id: NotSet,
                payer_id: Set(bot.owner.0),
                a_id: Set(a.0),
                b_id: Set(b.0),
                seed: Set(seed.bits() as i64),
            };
            let games = [game(bot.id, opponent), game(opponent, bot.id)];
            ladder_fixture::Entity::insert_many(games).exec_without_returning(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Oldest first. It includes those that are being played.
    pub async fn planned_ladder_games(&self) -> StoreResult<Vec<PlannedLadderGame>> {
        let rows = ladder_fixture::Entity::find().order_by_asc(ladder_fixture::Column::Id);
        let planned = |row: ladder_fixture::Model| PlannedLadderGame {
            id: PlannedGameId(row.id),
            payer: UserId(row.payer_id),
            bots: PerSeat::new(row.a_id, row.b_id).map(LadderBotId),
            seed: Seed::from_bits(row.seed as u64),
        };
        Ok(rows.all(&self.readers).await?.into_iter().map(planned).collect())
    }

    /// `None` if a bot has just been deleted.
    pub async fn planned_game_players(
        &self,
        planned: &PlannedLadderGame,
    ) -> StoreResult<Option<PerSeat<Player>>> {
        let Some(rows) = ladder_rows_in(planned, &self.readers).await? else { return Ok(None) };
        let mut players = self.ladder_players(&[rows.a, rows.b]).await?.into_iter();
        Ok(PerSeat::new(players.next(), players.next()).both())
    }

    pub async fn cancel_planned_game(&self, id: PlannedGameId) -> StoreResult<()> {
        ladder_fixture::Entity::delete_by_id(id.0).exec(&self.writer).await?;
        Ok(())
    }
}

/// `None` if a bot has just been deleted.
pub(super) async fn ladder_rows_in(
    planned: &PlannedLadderGame,
    database: &impl ConnectionTrait,
) -> StoreResult<Option<PerSeat<ladder::Model>>> {
    let a = ladder::Entity::find_by_id(planned.bots.a.0).one(database).await?;
    let b = ladder::Entity::find_by_id(planned.bots.b.0).one(database).await?;
    Ok(PerSeat::new(a, b).both())
}

/// A game that is being played runs to its end, and is then not stored.
pub(super) async fn cancel_planned_games_of(
    ladder_id: i64,
    transaction: &Transaction,
) -> StoreResult<()> {
    let in_either_seat = Condition::any()
        .add(ladder_fixture::Column::AId.eq(ladder_id))
        .add(ladder_fixture::Column::BId.eq(ladder_id));
    ladder_fixture::Entity::delete_many().filter(in_either_seat).exec(transaction).await?;
    Ok(())
}
