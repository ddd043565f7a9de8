//! The ladder's games. Each has a fixture from when it is agreed, and the transaction that stores
//! the game deletes its fixture. So after a restart a game is either played again or counted, never
//! both.

use kob_protocol::{GameKind, LadderState, Player, RatingChange, Results, UserId};
use kob_ranking::ladder::{
    Form,
    pairing::{Candidate, NEIGHBOURS},
};
use kob_rules::{GameResult, PerSeat, Seat, Seed};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    Condition, DatabaseTransaction, IntoActiveModel, Order, QueryOrder, QuerySelect,
    entity::prelude::*,
};

use crate::{
    Store, StoreResult,
    accounts::shown,
    entities::{ladder, ladder_fixture, ladder_record},
    game_rows::{PlayedGame, insert_game},
    ladder::{call_off_games, columns_of, playing, still_settling},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixtureId(i64);

/// A user's bot whose rating has not settled.
#[derive(Clone, Copy)]
pub struct Unsettled {
    pub id: EntryId,
    pub owner: UserId,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub struct LadderFixture {
    pub id: FixtureId,
    /// The owner of the bot that needed the game.
    pub payer: UserId,
    pub entries: PerSeat<EntryId>,
    pub seed: Seed,
}

impl Store {
    /// Those with the fewest games first.
    pub async fn unsettled_bots(&self) -> StoreResult<Vec<Unsettled>> {
        let rows =
            still_settling().order_by_asc(ladder::Column::VersionGames).all(&self.readers).await?;
        let unsettled = |row: ladder::Model| {
            Some(Unsettled { id: EntryId(row.id), owner: UserId(row.owner_id?), form: row.form() })
        };
        Ok(rows.into_iter().filter_map(unsettled).collect())
    }

    /// The closest in rating on either side, among the bots of others.
    pub async fn ladder_neighbours(
        &self,
        bot: &Unsettled,
    ) -> StoreResult<Vec<(EntryId, Candidate)>> {
        use ladder::Column::{OwnerId, Rating};
        let of_others = Condition::any().add(OwnerId.is_null()).add(OwnerId.ne(bot.owner.0));
        let rating = bot.form.glicko.rating;
        let mut neighbours = Vec::new();
        for (side, outwards) in [(Rating.gte(rating), Order::Asc), (Rating.lt(rating), Order::Desc)]
        {
            let rows = playing().filter(of_others.clone()).filter(side).order_by(Rating, outwards);
            neighbours.extend(rows.limit(NEIGHBOURS).all(&self.readers).await?.into_iter().map(
                |row| {
                    (
                        EntryId(row.id),
                        Candidate { rating: row.rating, cpu_seconds: row.cpu_seconds },
                    )
                },
            ));
        }
        Ok(neighbours)
    }

    /// Agrees on two games on one map, with the seats swapped, unless either bot has just left.
    pub async fn fix_pair(
        &self,
        bot: &Unsettled,
        opponent: EntryId,
        seed: Seed,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let both = playing().filter(ladder::Column::Id.is_in([bot.id.0, opponent.0]));
        if both.count(&transaction).await? == 2 {
            let rows = [(bot.id, opponent), (opponent, bot.id)].map(|(a, b)| {
                ladder_fixture::ActiveModel {
                    id: NotSet,
                    payer_id: Set(bot.owner.0),
                    a_id: Set(a.0),
                    b_id: Set(b.0),
                    seed: Set(seed.bits() as i64),
                }
            });
            ladder_fixture::Entity::insert_many(rows).exec_without_returning(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Oldest first.
    pub async fn ladder_fixtures(&self) -> StoreResult<Vec<LadderFixture>> {
        let rows = ladder_fixture::Entity::find().order_by_asc(ladder_fixture::Column::Id);
        let fixture = |row: ladder_fixture::Model| LadderFixture {
            id: FixtureId(row.id),
            payer: UserId(row.payer_id),
            entries: PerSeat::new(row.a_id, row.b_id).map(EntryId),
            seed: Seed::from_bits(row.seed as u64),
        };
        Ok(rows.all(&self.readers).await?.into_iter().map(fixture).collect())
    }

    /// `None` if a bot has just been deleted.
    pub async fn fixture_players(
        &self,
        fixture: &LadderFixture,
    ) -> StoreResult<Option<PerSeat<Player>>> {
        let Some(PerSeat { a, b }) = entries(fixture, &self.readers).await? else {
            return Ok(None);
        };
        let mut players = self.ladder_players(&[a, b]).await?.into_iter();
        Ok(PerSeat::from_fn(|_| players.next()).both())
    }

    pub async fn drop_fixture(&self, id: FixtureId) -> StoreResult<()> {
        ladder_fixture::Entity::delete_by_id(id.0).exec(&self.writer).await?;
        Ok(())
    }

    /// Stores the game and rates both bots. A game that was called off counts for nothing.
    pub async fn finish_ladder_game(
        &self,
        fixture: &LadderFixture,
        game: &PlayedGame,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let deleted = ladder_fixture::Entity::delete_by_id(fixture.id.0).exec(&transaction).await?;
        let Some(rows) = entries(fixture, &transaction).await? else { return Ok(()) };
        // Even of a game that was called off, or a slow bot could hide by publishing often.
        for seat in Seat::BOTH {
            let (id, cpu_seconds) = (Set(rows[seat].id), Set(game.cpu[seat].as_secs_f64()));
            ladder::ActiveModel { id, cpu_seconds, ..Default::default() }
                .update(&transaction)
                .await?;
        }
        if deleted.rows_affected == 0 {
            return Ok(transaction.commit().await?);
        }

        let before = rows.as_ref().map(ladder::Model::form);
        let after = PerSeat::from_fn(|seat| {
            let is_a_fault = game.threw_away(seat) && rows[seat].house.is_none();
            before[seat].after_game(&before[seat.other()], game.result_for(seat), is_a_fault)
        });
        let ratings = PerSeat::from_fn(|seat| RatingChange {
            before: shown(before[seat].glicko.rating),
            after: shown(after[seat].glicko.rating),
        });
        let id = insert_game(game, GameKind::Ladder, Some(ratings), &transaction).await?;
        for seat in Seat::BOTH {
            let (row, result) = (&rows[seat], game.result_for(seat));
            let mut results = row.results();
            results.add(result, 1);
            let is_paused = after[seat].state == LadderState::Paused;
            let rated = ladder::ActiveModel {
                id: Set(row.id),
                paused_by: Set(is_paused.then_some(id.0)),
                ..columns_of(after[seat], results)
            };
            rated.update(&transaction).await?;
            add_to_record((row.id, rows[seat.other()].id), result, &transaction).await?;
            if is_paused {
                call_off_games(row.id, &transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }
}

async fn entries(
    fixture: &LadderFixture,
    database: &impl ConnectionTrait,
) -> StoreResult<Option<PerSeat<ladder::Model>>> {
    let find = |id: EntryId| ladder::Entity::find_by_id(id.0).one(database);
    Ok(PerSeat::new(find(fixture.entries.a).await?, find(fixture.entries.b).await?).both())
}

async fn add_to_record(
    (entry_id, opponent_id): (i64, i64),
    result: GameResult,
    transaction: &DatabaseTransaction,
) -> StoreResult<()> {
    let old = ladder_record::Entity::find_by_id((entry_id, opponent_id)).one(transaction).await?;
    let mut results = old.as_ref().map(ladder_record::Model::results).unwrap_or_default();
    results.add(result, 1);
    let Results { wins, draws, losses } = results;
    let row = ladder_record::Model { entry_id, opponent_id, wins, draws, losses };
    let row = row.into_active_model().reset_all();
    if old.is_some() {
        row.update(transaction).await?
    } else {
        row.insert(transaction).await?
    };
    Ok(())
}

impl ladder_record::Model {
    pub(super) fn results(&self) -> Results {
        Results { wins: self.wins, draws: self.draws, losses: self.losses }
    }
}
