//! Each user's progress in the lessons. A pass waits here until the server has played its games, so
//! a restart loses none.

use kob_protocol::{
    BotId, ClassId, Failure, LESSONS_BOT_KEY, LessonProgress, LessonRecord, LessonState, UserId,
};
use sea_orm::{
    ActiveValue::Set, FromQueryResult, IntoActiveModel, QueryOrder, QuerySelect, SelectModel,
    Selector, entity::prelude::*,
};
use time::OffsetDateTime;

use crate::{
    Store, StoreResult,
    bots::created_with,
    classes::{is_a_student, student_ids},
    entities::{
        bot,
        lesson_progress::{ActiveModel, Column, Entity, Model},
        values::{from_json, from_unix_time, now, to_json},
    },
};

/// One check of a lesson's goal, as a browser reports it.
pub struct LessonAttempt {
    pub code: String,
    pub has_passed: bool,
    pub games_counted: Option<u16>,
    pub failure: Option<Failure>,
}

/// How far one student of a class is with one lesson.
pub struct StudentsLesson {
    pub user: UserId,
    pub record: LessonRecord,
    pub started_at: OffsetDateTime,
    pub attempted_at: OffsetDateTime,
    pub best_games: Option<i32>,
    pub last_failure: Option<Failure>,
}

pub struct LessonWork {
    /// Empty if none was kept.
    pub code: String,
    pub last_failure: Option<Failure>,
}

impl Store {
    pub async fn lessons_of_class(&self, class: ClassId) -> StoreResult<Vec<StudentsLesson>> {
        let rows = summaries(Entity::find().filter(Column::UserId.in_subquery(student_ids(class))));
        let lessons = rows.all(&self.readers).await?.into_iter().map(|row| StudentsLesson {
            user: UserId(row.user_id),
            started_at: row.started_at.map_or(row.attempted_at, from_unix_time),
            attempted_at: row.attempted_at,
            best_games: row.best_games,
            last_failure: from_json(row.last_failure.as_deref()),
            record: record(row),
        });
        Ok(lessons.collect())
    }

    /// The code of the last attempt or, if that was not kept, of a pass.
    pub async fn lesson_work(&self, user: UserId, lesson: &str) -> StoreResult<Option<LessonWork>> {
        let row = Entity::find_by_id((user.0, lesson.to_owned())).one(&self.readers).await?;
        Ok(row.map(|row| LessonWork {
            code: row.last_code.or(row.code_to_confirm).or(row.confirmed_code).unwrap_or_default(),
            last_failure: from_json(row.last_failure.as_deref()),
        }))
    }

    pub async fn lesson_progress(&self, user: UserId) -> StoreResult<LessonProgress> {
        let bot = created_with(user, LESSONS_BOT_KEY).one(&self.readers).await?;
        let own = Entity::find().filter(Column::UserId.eq(user.0)).order_by_asc(Column::Lesson);
        let rows = summaries(own).all(&self.readers).await?;
        let lessons = rows.into_iter().map(record).collect();
        Ok(LessonProgress { bot: bot.map(|bot| BotId(bot.id)), lessons })
    }

    /// Makes this the bot of the user's lessons, unless they have one.
    pub async fn adopt_lessons_bot(&self, user: UserId, id: BotId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        if created_with(user, LESSONS_BOT_KEY).one(&transaction).await?.is_none() {
            let key = Expr::value(LESSONS_BOT_KEY);
            let change = bot::Entity::update_many().col_expr(bot::Column::CreationKey, key);
            change.filter(bot::Column::Id.eq(id.0)).exec(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn add_lesson_attempt(
        &self,
        user: UserId,
        lesson: &str,
        attempt: LessonAttempt,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let old = Entity::find_by_id((user.0, lesson.to_owned())).one(&transaction).await?;
        let is_new = old.is_none();
        let mut row = old.unwrap_or_else(|| Model {
            user_id: user.0,
            lesson: lesson.to_owned(),
            attempts: 0,
            attempted_at: now(),
            queued_at: now(),
            is_claimed: false,
            code_to_confirm: None,
            confirmed_code: None,
            started_at: Some(now().unix_timestamp()),
            best_games: None,
            last_failure: None,
            last_code: None,
        });
        row.attempts = row.attempts.saturating_add(1);
        row.started_at.get_or_insert(row.attempted_at.unix_timestamp());
        row.attempted_at = now();
        row.best_games = row.best_games.max(attempt.games_counted.map(i32::from));
        row.last_failure = to_json(attempt.failure.as_ref());
        let keeps_code = !attempt.code.is_empty() && is_a_student(user, &transaction).await?;
        row.last_code = keeps_code.then(|| attempt.code.clone());
        if attempt.has_passed && row.confirmed_code.is_none() {
            row.is_claimed = true;
            row.queued_at = now();
            row.code_to_confirm = Some(attempt.code);
        }
        let row = row.into_active_model().reset_all();
        if is_new {
            row.insert(&transaction).await?;
        } else {
            row.update(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The longest wait comes first.
    pub async fn passes_to_confirm(&self, most: u64) -> StoreResult<Vec<(UserId, String)>> {
        let waiting = Entity::find().filter(Column::CodeToConfirm.is_not_null());
        let keys = waiting.select_only().columns([Column::UserId, Column::Lesson]);
        let first = keys.order_by_asc(Column::QueuedAt).limit(most);
        let rows: Vec<(i64, String)> = first.into_tuple().all(&self.readers).await?;
        Ok(rows.into_iter().map(|(user, lesson)| (UserId(user), lesson)).collect())
    }

    pub async fn code_to_confirm(&self, user: UserId, lesson: &str) -> StoreResult<Option<String>> {
        let row = Entity::find_by_id((user.0, lesson.to_owned())).one(&self.readers).await?;
        Ok(row.and_then(|row| row.code_to_confirm))
    }

    /// A failure settles only this code, since the user may have sent newer code meanwhile.
    pub async fn settle_pass(
        &self,
        user: UserId,
        lesson: &str,
        code: &str,
        has_passed: bool,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let mut settled = ActiveModel { code_to_confirm: Set(None), ..Default::default() };
        let mut change = Entity::update_many()
            .filter(Column::UserId.eq(user.0))
            .filter(Column::Lesson.eq(lesson));
        if has_passed {
            settled.confirmed_code = Set(Some(code.to_owned()));
        } else {
            change = change.filter(Column::CodeToConfirm.eq(code));
        }
        change.set(settled).exec(&transaction).await?;
        // The user's other passes go to the back, so that users take turns.
        let requeued = ActiveModel { queued_at: Set(now()), ..Default::default() };
        Entity::update_many()
            .filter(Column::UserId.eq(user.0))
            .set(requeued)
            .exec(&transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    /// Each lesson's name, and the code that passed it.
    pub async fn confirmed_code(&self, user: UserId) -> StoreResult<Vec<(String, String)>> {
        let rows = Entity::find().filter(Column::UserId.eq(user.0)).all(&self.readers).await?;
        Ok(rows.into_iter().filter_map(|row| Some((row.lesson, row.confirmed_code?))).collect())
    }
}

#[derive(FromQueryResult)]
struct Summary {
    user_id: i64,
    started_at: Option<i64>,
    attempted_at: TimeDateTimeWithTimeZone,
    best_games: Option<i32>,
    last_failure: Option<String>,
    lesson: String,
    attempts: i32,
    is_claimed: bool,
    is_waiting: bool,
    is_confirmed: bool,
}

fn summaries(rows: Select<Entity>) -> Selector<SelectModel<Summary>> {
    // Pages ask often, so this leaves the code unread.
    rows.select_only()
        .columns([
            Column::UserId,
            Column::Lesson,
            Column::Attempts,
            Column::AttemptedAt,
            Column::IsClaimed,
        ])
        .columns([Column::StartedAt, Column::BestGames, Column::LastFailure])
        .column_as(Column::CodeToConfirm.is_not_null(), "is_waiting")
        .column_as(Column::ConfirmedCode.is_not_null(), "is_confirmed")
        .into_model()
}

fn record(row: Summary) -> LessonRecord {
    let state = match row {
        Summary { is_confirmed: true, .. } => LessonState::Confirmed,
        Summary { is_waiting: true, .. } => LessonState::Confirming,
        Summary { is_claimed: true, .. } => LessonState::Unconfirmed,
        _ => LessonState::NotPassed,
    };
    LessonRecord { lesson: row.lesson, attempts: row.attempts.unsigned_abs(), state }
}
