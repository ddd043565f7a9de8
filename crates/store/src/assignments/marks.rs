//! Reading marks and submissions. Each list takes a few queries, however large the class.

use std::collections::HashMap;

use kob_protocol::{AssignmentId, BotId, ClassId, FieldedBot, SeriesResult, SubmissionId, UserId};
use sea_orm::{Condition, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};
use time::OffsetDateTime;

use super::{in_class, submissions::marks_in};
use crate::{
    Store, StoreError, StoreResult,
    entities::{
        assignment,
        enums::{DbBotKind, DbMaps},
        mark, series, submission,
        values::from_unix_time,
    },
};

/// One student's standing in one assignment.
pub struct StoredMark {
    pub assignment: AssignmentId,
    /// `None` once the account has been deleted.
    pub user: Option<UserId>,
    pub username: String,
    pub real_name: String,
    pub extension: Option<OffsetDateTime>,
    pub attempts: u32,
    pub started_at: Option<OffsetDateTime>,
    pub best_score: Option<f64>,
    pub latest: Option<StoredSubmission>,
    pub counted: Option<StoredSubmission>,
    /// With its note.
    pub overridden: Option<(f64, String)>,
}

#[derive(Clone)]
pub struct StoredSubmission {
    pub id: SubmissionId,
    pub bot: FieldedBot,
    pub submitted_at: OffsetDateTime,
    pub practice: Option<SeriesResult>,
    pub marking: Option<SeriesResult>,
}

#[derive(DerivePartialModel)]
#[sea_orm(entity = "submission::Entity")]
struct SubmissionWithoutCode {
    id: i64,
    submitted_at: i64,
    bot_id: i64,
    title: String,
    version: i32,
    kind: DbBotKind,
}

impl Store {
    /// A student has none until they submit, or staff do something for them.
    pub async fn marks_of_assignment(&self, id: AssignmentId) -> StoreResult<Vec<StoredMark>> {
        self.load_marks(marks_in(id.0)).await
    }

    pub async fn marks_of_class(&self, class: ClassId) -> StoreResult<Vec<StoredMark>> {
        let assignments = in_class(class).select_only().column(assignment::Column::Id).into_query();
        self.load_marks(
            mark::Entity::find().filter(mark::Column::AssignmentId.in_subquery(assignments)),
        )
        .await
    }

    /// In every class.
    pub async fn marks_of_user(&self, user: UserId) -> StoreResult<Vec<StoredMark>> {
        self.load_marks(mark::Entity::find().filter(mark::Column::UserId.eq(user.0))).await
    }

    pub async fn mark(&self, id: AssignmentId, user: UserId) -> StoreResult<Option<StoredMark>> {
        Ok(self.load_marks(marks_in(id.0).filter(mark::Column::UserId.eq(user.0))).await?.pop())
    }

    /// With the mark of the student who made it.
    pub async fn submission(
        &self,
        id: SubmissionId,
    ) -> StoreResult<(StoredSubmission, StoredMark)> {
        let this_one = submission::Entity::find_by_id(id.0);
        let its_mark =
            this_one.clone().select_only().column(submission::Column::MarkId).into_query();
        let mark = self
            .load_marks(mark::Entity::find().filter(mark::Column::Id.in_subquery(its_mark)))
            .await?
            .pop();
        self.load_submissions(this_one).await?.pop().zip(mark).ok_or(StoreError::NotFound)
    }

    /// Newest first.
    pub async fn submissions(
        &self,
        id: AssignmentId,
        user: UserId,
    ) -> StoreResult<Vec<StoredSubmission>> {
        let mark = marks_in(id.0)
            .filter(mark::Column::UserId.eq(user.0))
            .select_only()
            .column(mark::Column::Id);
        self.load_submissions(
            submission::Entity::find()
                .filter(submission::Column::MarkId.in_subquery(mark.into_query())),
        )
        .await
    }

    pub async fn submitted_code(&self, id: SubmissionId) -> StoreResult<String> {
        let row = submission::Entity::find_by_id(id.0).one(&self.readers).await?;
        Ok(row.ok_or(StoreError::NotFound)?.code)
    }

    async fn load_marks(&self, wanted: Select<mark::Entity>) -> StoreResult<Vec<StoredMark>> {
        let rows = wanted.clone().order_by_asc(mark::Column::Id).all(&self.readers).await?;
        let named_by = |column| {
            submission::Column::Id
                .in_subquery(wanted.clone().select_only().column(column).into_query())
        };
        let named = Condition::any()
            .add(named_by(mark::Column::LatestId))
            .add(named_by(mark::Column::CountedId));
        let submissions = self.load_submissions(submission::Entity::find().filter(named)).await?;
        let submissions: HashMap<_, _> =
            submissions.into_iter().map(|submission| (submission.id.0, submission)).collect();
        let marks = rows.into_iter().map(|row| StoredMark {
            assignment: AssignmentId(row.assignment_id),
            user: row.user_id.map(UserId),
            username: row.username,
            real_name: row.real_name,
            extension: row.extension.map(from_unix_time),
            attempts: row.attempts.unsigned_abs(),
            started_at: row.started_at.map(from_unix_time),
            best_score: row.best_score,
            latest: row.latest_id.and_then(|id| submissions.get(&id).cloned()),
            counted: row.counted_id.and_then(|id| submissions.get(&id).cloned()),
            overridden: row.override_score.map(|score| (score, row.override_note)),
        });
        Ok(marks.collect())
    }

    async fn load_submissions(
        &self,
        wanted: Select<submission::Entity>,
    ) -> StoreResult<Vec<StoredSubmission>> {
        let newest_first = wanted.clone().order_by_desc(submission::Column::Id);
        let rows: Vec<SubmissionWithoutCode> =
            newest_first.into_partial_model().all(&self.readers).await?;
        let ids = wanted.select_only().column(submission::Column::Id).into_query();
        let all_series =
            series::Entity::find().filter(series::Column::SubmissionId.in_subquery(ids));
        let mut practices = HashMap::new();
        let mut markings = HashMap::new();
        for series in all_series.all(&self.readers).await? {
            let results =
                if series.maps == DbMaps::Practice { &mut practices } else { &mut markings };
            results.insert(series.submission_id, series.result());
        }
        let submissions = rows.into_iter().map(|row| StoredSubmission {
            id: SubmissionId(row.id),
            bot: FieldedBot {
                id: BotId(row.bot_id),
                title: row.title,
                version: row.version,
                kind: row.kind.into(),
            },
            submitted_at: from_unix_time(row.submitted_at),
            practice: practices.remove(&row.id),
            marking: markings.remove(&row.id),
        });
        Ok(submissions.collect())
    }
}
