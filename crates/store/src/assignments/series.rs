//! The games of submissions. Which ones a series needs follows from its assignment, so only those that
//! are played have rows, and their key keeps any from being counted twice.

use kob_protocol::{
    ClassId, Failure, House, MOST_PRACTICE_GAMES, Maps, Results, SeriesResult, SubmissionGame,
    SubmissionId, SubmissionReplay, UserId,
};
use kob_rules::{Budget, GameResult, Record, Seat, Seed};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    FromQueryResult, IntoActiveModel, QueryOrder, QuerySelect, Statement,
    entity::prelude::*,
};

use super::{budget, find, house_bots};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{
        assignment,
        enums::{DbGameResult, DbHouse, DbMaps},
        mark, series, series_game, submission,
        values::{from_json, to_json},
    },
    error::inconsistent,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeriesId(i64);

/// A series that has games left.
pub struct WaitingSeries {
    pub id: SeriesId,
    pub maps: Maps,
    pub class: ClassId,
    pub student: Option<UserId>,
    pub is_remote: bool,
    pub games: i32,
}

/// All that is needed to play a series' games.
pub struct SeriesToPlay {
    pub code: String,
    /// `None` for the hidden bot.
    pub opponents: Vec<Option<House>>,
    pub hidden_code: Option<String>,
    pub games_each: i32,
    pub seed: Seed,
    pub budget: Budget,
}

pub struct SeriesGame {
    pub number: i32,
    pub opponent: Option<House>,
    pub record: Record,
    /// The student's seat, and why they forfeited.
    pub seat: Seat,
    pub failure: Option<Failure>,
}

const WAITING: &str = "
    SELECT series.id, maps, class_id, user_id, games_left + wins + draws + losses AS games,
        submissions.kind = 'remote' AS is_remote
    FROM series
    JOIN submissions ON submissions.id = submission_id
    JOIN marks ON marks.id = mark_id
    JOIN assignments ON assignments.id = assignment_id
    WHERE games_left > 0";

#[derive(FromQueryResult)]
struct WaitingRow {
    id: i64,
    maps: DbMaps,
    class_id: i64,
    user_id: Option<i64>,
    is_remote: bool,
    games: i32,
}

impl Store {
    pub async fn waiting_series(&self) -> StoreResult<Vec<WaitingSeries>> {
        let query = Statement::from_string(self.readers.get_database_backend(), WAITING);
        let rows = WaitingRow::find_by_statement(query).all(&self.readers).await?;
        let waiting = rows.into_iter().map(|row| WaitingSeries {
            id: SeriesId(row.id),
            maps: row.maps.into(),
            class: ClassId(row.class_id),
            student: row.user_id.map(UserId),
            is_remote: row.is_remote,
            games: row.games,
        });
        Ok(waiting.collect())
    }

    pub async fn played_series_games(&self, id: SeriesId) -> StoreResult<Vec<i32>> {
        let numbers = games_of(id.0).select_only().column(series_game::Column::Number);
        Ok(numbers.into_tuple().all(&self.readers).await?)
    }

    /// `NotFound` for one that has just been replaced or deleted.
    pub async fn series_to_play(&self, id: SeriesId) -> StoreResult<SeriesToPlay> {
        let series = series::Entity::find_by_id(id.0)
            .one(&self.readers)
            .await?
            .ok_or(StoreError::NotFound)?;
        let (submission, mark) = submission_and_mark(&series, &self.readers).await?;
        let assignment = find(mark.assignment_id, &self.readers).await?;
        let seed = match series.maps {
            DbMaps::Practice => assignment.practice_seed,
            DbMaps::Marking => assignment.marking_seed,
        };
        Ok(SeriesToPlay {
            code: submission.code,
            opponents: opponents(&assignment),
            games_each: games_each(&assignment, series.maps.into()),
            seed: Seed::from_bits(seed as u64),
            budget: budget(assignment.budget),
            hidden_code: assignment.hidden_code,
        })
    }

    /// A game that is stored already, or whose series has gone, changes nothing.
    pub async fn finish_series_game(&self, id: SeriesId, game: &SeriesGame) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let Some(mut series) = series::Entity::find_by_id(id.0).one(&transaction).await? else {
            return Ok(());
        };
        if series_game::Entity::find_by_id((id.0, game.number)).exists(&transaction).await? {
            return Ok(());
        }
        let result =
            game.record.loser.map_or(GameResult::Draw, |loser| loser.result_for(game.seat));
        let row = series_game::Model {
            series_id: id.0,
            number: game.number,
            house: game.opponent.map(Into::into),
            seat: game.seat.into(),
            result: result.into(),
            record: serde_json::to_string(&game.record).map_err(inconsistent)?,
        };
        series_game::Entity::insert(row.into_active_model())
            .exec_without_returning(&transaction)
            .await?;

        match result {
            GameResult::Win => series.wins += 1,
            GameResult::Draw => series.draws += 1,
            GameResult::Loss => series.losses += 1,
        }
        series.games_left -= 1;
        series.forfeits += i32::from(game.failure.is_some());
        series.failure = series.failure.or(to_json(game.failure.as_ref()));
        if series.maps == DbMaps::Practice {
            raise_best_score(&series, &transaction).await?;
        }
        series.into_active_model().reset_all().update(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Those that have been played, in order.
    pub async fn submission_games(
        &self,
        id: SubmissionId,
        maps: Maps,
    ) -> StoreResult<Vec<SubmissionGame>> {
        use series_game::Column;
        let Some(series) = series_of(id.0, maps).one(&self.readers).await? else {
            return Ok(Vec::new());
        };
        let games = games_of(series.id).select_only().columns([
            Column::Number,
            Column::House,
            Column::Result,
        ]);
        let rows: Vec<(i32, Option<DbHouse>, DbGameResult)> =
            games.order_by_asc(Column::Number).into_tuple().all(&self.readers).await?;
        let games = rows.into_iter().map(|(number, house, result)| SubmissionGame {
            maps,
            number,
            opponent: house.map(Into::into),
            result: result.into(),
        });
        Ok(games.collect())
    }

    pub async fn submission_replay(
        &self,
        id: SubmissionId,
        maps: Maps,
        number: i32,
    ) -> StoreResult<SubmissionReplay> {
        let series = series_of(id.0, maps).one(&self.readers).await?.ok_or(StoreError::NotFound)?;
        let game = series_game::Entity::find_by_id((series.id, number))
            .one(&self.readers)
            .await?
            .ok_or(StoreError::NotFound)?;
        Ok(SubmissionReplay {
            record: game.record.parse().map_err(inconsistent)?,
            seat: game.seat.into(),
            code: self.submitted_code(id).await?,
            opponent: game.house.map(Into::into),
        })
    }
}

impl series::Model {
    pub(super) fn result(&self) -> SeriesResult {
        let results = Results { wins: self.wins, draws: self.draws, losses: self.losses };
        // To one decimal, so that what is compared with the pass mark is what people read.
        let score = || (1000.0 * results.points() / f64::from(results.games())).round() / 10.0;
        SeriesResult {
            score: (self.games_left == 0).then(score),
            games: results.games() + self.games_left,
            results,
            forfeits: self.forfeits,
            failure: from_json(self.failure.as_deref()),
        }
    }
}

/// One that exists is left as it is.
pub(super) async fn plan_series(
    submission: i64,
    maps: Maps,
    assignment: &assignment::Model,
    transaction: &Transaction,
) -> Result<(), DbErr> {
    if series_of(submission, maps).exists(transaction).await? {
        return Ok(());
    }
    let row = series::ActiveModel {
        id: NotSet,
        submission_id: Set(submission),
        maps: Set(maps.into()),
        games_left: Set(opponents(assignment).len() as i32 * games_each(assignment, maps)),
        wins: Set(0),
        draws: Set(0),
        losses: Set(0),
        forfeits: Set(0),
        failure: Set(None),
    };
    row.insert(transaction).await?;
    Ok(())
}

async fn raise_best_score(series: &series::Model, transaction: &Transaction) -> StoreResult<()> {
    let Some(score) = series.result().score else { return Ok(()) };
    let (_, mark) = submission_and_mark(series, transaction).await?;
    if mark.best_score.is_none_or(|best| best < score) {
        mark::ActiveModel { best_score: Set(Some(score)), ..mark.into_active_model() }
            .update(transaction)
            .await?;
    }
    Ok(())
}

async fn submission_and_mark(
    series: &series::Model,
    database: &impl ConnectionTrait,
) -> StoreResult<(submission::Model, mark::Model)> {
    let submission = submission::Entity::find_by_id(series.submission_id)
        .one(database)
        .await?
        .ok_or(StoreError::NotFound)?;
    let mark = mark::Entity::find_by_id(submission.mark_id)
        .one(database)
        .await?
        .ok_or(StoreError::NotFound)?;
    Ok((submission, mark))
}

fn opponents(assignment: &assignment::Model) -> Vec<Option<House>> {
    let hidden_bot = assignment.hidden_code.as_ref().map(|_| None);
    house_bots(&assignment.house).into_iter().map(Some).chain(hidden_bot).collect()
}

fn games_each(assignment: &assignment::Model, maps: Maps) -> i32 {
    match maps {
        Maps::Practice => assignment.games.min(MOST_PRACTICE_GAMES),
        Maps::Marking => assignment.games,
    }
}

fn series_of(submission: i64, maps: Maps) -> Select<series::Entity> {
    series::Entity::find()
        .filter(series::Column::SubmissionId.eq(submission))
        .filter(series::Column::Maps.eq(DbMaps::from(maps)))
}

fn games_of(series: i64) -> Select<series_game::Entity> {
    series_game::Entity::find().filter(series_game::Column::SeriesId.eq(series))
}
