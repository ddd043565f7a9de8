//! Submitting, and all that changes which of a student's submissions is marked.

use kob_protocol::{AssignmentId, Bot, BotKind, Maps, Member, SUBMISSIONS_KEPT, SubmissionId};
use kob_rules::Seed;
use sea_orm::{
    ActiveValue::{NotSet, Set},
    IntoActiveModel, QueryOrder, QuerySelect, QueryTrait,
    entity::prelude::*,
    sea_query::SelectStatement,
};
use time::OffsetDateTime;

use super::{find, series::plan_series};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{assignment, enums::DbMaps, mark, series, submission, values::now},
    error::require,
};

/// A remote bot changes without a new version. So only a repeat that comes this soon counts as one.
const REMOTE_REPEAT_SECONDS: i64 = 10;

impl Store {
    /// Sending the latest submission's version again gives that one, since its reply may have been lost.
    pub async fn submit(
        &self,
        id: AssignmentId,
        student: &Member,
        bot: &Bot,
    ) -> StoreResult<SubmissionId> {
        let transaction = self.begin().await?;
        let assignment = find(id.0, &transaction).await?;
        let mut mark = find_or_add_mark(id, student, &transaction).await?;
        let submitted_at = now().unix_timestamp();
        if let Some(latest) = mark.latest_id {
            let since =
                if bot.kind == BotKind::Remote { submitted_at - REMOTE_REPEAT_SECONDS } else { 0 };
            let same = submission::Entity::find_by_id(latest)
                .filter(submission::Column::BotId.eq(bot.id.0))
                .filter(submission::Column::Version.eq(bot.version))
                .filter(submission::Column::SubmittedAt.gte(since));
            if same.exists(&transaction).await? {
                return Ok(SubmissionId(latest));
            }
        }
        require(
            assignment.admits_late || submitted_at < deadline_of(&mark, &assignment),
            StoreError::DeadlinePassed,
        )?;

        drop_unfinished_series(&mark, Maps::Practice, &transaction).await?;
        let row = submission::ActiveModel {
            id: NotSet,
            mark_id: Set(mark.id),
            submitted_at: Set(submitted_at),
            bot_id: Set(bot.id.0),
            title: Set(bot.title.clone()),
            version: Set(bot.version),
            kind: Set(bot.kind.into()),
            code: Set(bot.code.clone()),
        };
        let submission = row.insert(&transaction).await?.id;
        plan_series(submission, Maps::Practice, &assignment, &transaction).await?;
        mark.latest_id = Some(submission);
        mark.attempts = mark.attempts.saturating_add(1);
        mark.started_at.get_or_insert(submitted_at);
        delete_old_submissions(&mark, &assignment, &transaction).await?;
        choose_what_counts(mark, &assignment, &transaction).await?;
        self.commit_schedule_change(transaction).await?;
        Ok(SubmissionId(submission))
    }

    /// `None` takes an extension back.
    pub async fn extend(
        &self,
        id: AssignmentId,
        student: &Member,
        until: Option<OffsetDateTime>,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let mut mark = find_or_add_mark(id, student, &transaction).await?;
        mark.extension = until.map(OffsetDateTime::unix_timestamp);
        choose_what_counts(mark, &find(id.0, &transaction).await?, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    /// `None` goes back to the score that was played for.
    pub async fn override_mark(
        &self,
        id: AssignmentId,
        student: &Member,
        score: Option<f64>,
        note: &str,
    ) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let mark = find_or_add_mark(id, student, &transaction).await?;
        let change = mark::ActiveModel {
            override_score: Set(score),
            override_note: Set(note.to_owned()),
            ..mark.into_active_model()
        };
        change.update(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Plays the marking games again, on the same maps unless there is a `new_seed`. Overrides stay.
    pub async fn mark_again(&self, id: AssignmentId, new_seed: Option<Seed>) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        let assignment = find(id.0, &transaction).await?;
        if let Some(seed) = new_seed {
            let change = assignment::ActiveModel {
                id: Set(id.0),
                marking_seed: Set(seed.bits() as i64),
                ..Default::default()
            };
            change.update(&transaction).await?;
        }
        delete_series(&assignment, Maps::Marking, &transaction).await?;
        choose_what_counts_for_all(&assignment, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// The practice of each latest submission, and the marking of each that counts.
pub(super) async fn play_everything_again(
    assignment: &assignment::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    delete_series(assignment, Maps::Practice, transaction).await?;
    delete_series(assignment, Maps::Marking, transaction).await?;
    for mark in marks_in(assignment.id).all(transaction).await? {
        if let Some(latest) = mark.latest_id {
            plan_series(latest, Maps::Practice, assignment, transaction).await?;
        }
        choose_what_counts(mark::Model { best_score: None, ..mark }, assignment, transaction)
            .await?;
    }
    Ok(())
}

pub(super) async fn choose_what_counts_for_all(
    assignment: &assignment::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    for mark in marks_in(assignment.id).all(transaction).await? {
        choose_what_counts(mark, assignment, transaction).await?;
    }
    Ok(())
}

/// Saves `mark` with its last submission that is admitted, and sees to it that that one is marked.
async fn choose_what_counts(
    mut mark: mark::Model,
    assignment: &assignment::Model,
    transaction: &Transaction,
) -> StoreResult<()> {
    let counted = if assignment.admits_late {
        mark.latest_id
    } else {
        last_on_time(&mark, assignment, transaction).await?
    };
    if counted != mark.counted_id {
        drop_unfinished_series(&mark, Maps::Marking, transaction).await?;
    }
    if let Some(counted) = counted {
        plan_series(counted, Maps::Marking, assignment, transaction).await?;
    }
    mark.counted_id = counted;
    mark.into_active_model().reset_all().update(transaction).await?;
    Ok(())
}

fn deadline_of(mark: &mark::Model, assignment: &assignment::Model) -> i64 {
    mark.extension.map_or(assignment.deadline, |extension| extension.max(assignment.deadline))
}

async fn last_on_time(
    mark: &mark::Model,
    assignment: &assignment::Model,
    transaction: &Transaction,
) -> Result<Option<i64>, DbErr> {
    let on_time = submission_ids(mark)
        .filter(submission::Column::SubmittedAt.lt(deadline_of(mark, assignment)));
    on_time.order_by_desc(submission::Column::Id).into_tuple().one(transaction).await
}

async fn delete_old_submissions(
    mark: &mark::Model,
    assignment: &assignment::Model,
    transaction: &Transaction,
) -> Result<(), DbErr> {
    let newest_first: Vec<i64> = submission_ids(mark)
        .order_by_desc(submission::Column::Id)
        .into_tuple()
        .all(transaction)
        .await?;
    let spared = last_on_time(mark, assignment, transaction).await?;
    for old in newest_first.into_iter().skip(SUBMISSIONS_KEPT).filter(|&id| Some(id) != spared) {
        submission::Entity::delete_by_id(old).exec(transaction).await?;
    }
    Ok(())
}

/// So that a student who submits often has one submission waiting, and not all of them.
async fn drop_unfinished_series(
    mark: &mark::Model,
    maps: Maps,
    transaction: &Transaction,
) -> Result<(), DbErr> {
    let theirs = series_among(submission_ids(mark).into_query(), maps);
    theirs.filter(series::Column::GamesLeft.gt(0)).exec(transaction).await?;
    Ok(())
}

async fn delete_series(
    assignment: &assignment::Model,
    maps: Maps,
    transaction: &Transaction,
) -> Result<(), DbErr> {
    let marks = marks_in(assignment.id).select_only().column(mark::Column::Id).into_query();
    let submissions =
        submission::Entity::find().filter(submission::Column::MarkId.in_subquery(marks));
    series_among(submissions.select_only().column(submission::Column::Id).into_query(), maps)
        .exec(transaction)
        .await?;
    Ok(())
}

fn series_among(
    submission_ids: SelectStatement,
    maps: Maps,
) -> sea_orm::DeleteMany<series::Entity> {
    series::Entity::delete_many()
        .filter(series::Column::SubmissionId.in_subquery(submission_ids))
        .filter(series::Column::Maps.eq(DbMaps::from(maps)))
}

fn submission_ids(mark: &mark::Model) -> Select<submission::Entity> {
    submission::Entity::find()
        .filter(submission::Column::MarkId.eq(mark.id))
        .select_only()
        .column(submission::Column::Id)
}

pub(super) fn marks_in(assignment: i64) -> Select<mark::Entity> {
    mark::Entity::find().filter(mark::Column::AssignmentId.eq(assignment))
}

async fn find_or_add_mark(
    id: AssignmentId,
    student: &Member,
    transaction: &Transaction,
) -> Result<mark::Model, DbErr> {
    if let Some(mark) =
        marks_in(id.0).filter(mark::Column::UserId.eq(student.id.0)).one(transaction).await?
    {
        return Ok(mark);
    }
    let mark = mark::ActiveModel {
        assignment_id: Set(id.0),
        user_id: Set(Some(student.id.0)),
        username: Set(student.username.clone()),
        real_name: Set(student.real_name.clone()),
        attempts: Set(0),
        override_note: Set(String::new()),
        ..Default::default()
    };
    mark.insert(transaction).await
}
