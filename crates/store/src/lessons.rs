//! Each user's progress in the lessons. A pass waits here until the server has played its games, so
//! a restart loses none.

use kob_protocol::{BotId, LESSONS_BOT_KEY, LessonProgress, LessonRecord, LessonState, UserId};
use sea_orm::{
    ActiveValue::Set, FromQueryResult, IntoActiveModel, QueryOrder, QuerySelect, entity::prelude::*,
};

use crate::{
    Store, StoreResult,
    bots::created_with,
    entities::{
        bot,
        lesson_progress::{ActiveModel, Column, Entity, Model},
        values::now,
    },
};

impl Store {
    pub async fn lesson_progress(&self, user: UserId) -> StoreResult<LessonProgress> {
        let bot = created_with(user, LESSONS_BOT_KEY).one(&self.readers).await?;
        let own = Entity::find().filter(Column::UserId.eq(user.0)).order_by_asc(Column::Lesson);
        // Pages ask often, so this leaves the code unread.
        let summary = own
            .select_only()
            .columns([Column::Lesson, Column::Attempts, Column::IsClaimed])
            .column_as(Column::CodeToConfirm.is_not_null(), "is_waiting")
            .column_as(Column::ConfirmedCode.is_not_null(), "is_confirmed");
        let rows = summary.into_model::<Summary>().all(&self.readers).await?;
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

    /// `passing_code` is the bot, if the browser says that it passed.
    pub async fn add_lesson_attempt(
        &self,
        user: UserId,
        lesson: &str,
        passing_code: Option<String>,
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
        });
        row.attempts = row.attempts.saturating_add(1);
        row.attempted_at = now();
        if passing_code.is_some() && row.confirmed_code.is_none() {
            row.is_claimed = true;
            row.queued_at = now();
            row.code_to_confirm = passing_code;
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
    lesson: String,
    attempts: i32,
    is_claimed: bool,
    is_waiting: bool,
    is_confirmed: bool,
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
