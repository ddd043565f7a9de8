//! Submitting a bot, and what staff can do about a mark.

use kob_protocol::{
    AssignmentId, BotId, COMMENT_LENGTH, ErrorCode, Maps, Submission, SubmissionId,
    SubmissionReplay, UserId,
};
use kob_store::{StoredAssignment, StoredClass, StoredMark};
use time::OffsetDateTime;

use super::{Classes, marks};
use crate::{
    access::{Actor, policy},
    common::{ServerError, ServerResult, checked_text, random_seed, read_time, require},
};

impl Classes {
    /// The scheduler then plays its games.
    pub async fn submit(
        &self,
        actor: &Actor,
        id: AssignmentId,
        bot: BotId,
    ) -> ServerResult<Submission> {
        let (stored, class) = self.find_assignment(actor, id).await?;
        policy::submit_to_class(actor, &class)?;
        require(!class.is_archived, ErrorCode::ClassArchived)?;
        let bot = self.bots.own(actor, bot).await?;
        policy::use_kind(bot.kind, stored.assignment.allows)?;
        policy::run_bot_now(&bot)?;
        let student = self.student(class.id, bot.owner).await?;
        let made = self.store.submit(id, &student, &bot).await?;
        let (submission, mark) = self.store.submission(made).await?;
        Ok(marks::submission(&stored, &mark, &submission))
    }

    pub async fn replay(
        &self,
        actor: &Actor,
        id: SubmissionId,
        maps: Maps,
        number: i32,
    ) -> ServerResult<SubmissionReplay> {
        policy::fully_signed_in(actor)?;
        let (_, mark) = self.store.submission(id).await?;
        let (stored, class) = self.find_assignment(actor, mark.assignment).await?;
        policy::read_class_work(actor, &class, mark.user)?;
        require(
            maps == Maps::Practice || sees_marking_maps(actor, &stored, &class, &mark),
            ErrorCode::MapsHidden,
        )?;
        Ok(self.store.submission_replay(id, maps, number).await?)
    }

    pub async fn release(
        &self,
        actor: &Actor,
        id: AssignmentId,
        is_released: bool,
    ) -> ServerResult<()> {
        self.assignment_to_change(actor, id).await?;
        Ok(self.store.set_released(id, is_released).await?)
    }

    /// With no `deadline`, it takes an extension back.
    pub async fn extend(
        &self,
        actor: &Actor,
        id: AssignmentId,
        user: UserId,
        deadline: Option<&str>,
    ) -> ServerResult<()> {
        let (stored, class) = self.assignment_to_change(actor, id).await?;
        let student = self.student(class.id, user).await?;
        let until = deadline.map(read_time).transpose()?;
        require(until.is_none_or(|until| until > stored.deadline), ErrorCode::ExtensionTooEarly)?;
        Ok(self.store.extend(id, &student, until).await?)
    }

    /// With no `score`, it takes an override back.
    pub async fn override_mark(
        &self,
        actor: &Actor,
        id: AssignmentId,
        user: UserId,
        score: Option<f64>,
        note: &str,
    ) -> ServerResult<()> {
        let (_, class) = self.assignment_to_change(actor, id).await?;
        let student = self.student(class.id, user).await?;
        let note = match score {
            None => String::new(),
            Some(0.0..=100.0) => checked_text(note, COMMENT_LENGTH, ErrorCode::CommentLength)
                .map_err(|error| error.in_field("note"))?,
            Some(_) => return Err(ServerError::from(ErrorCode::BadScore).in_field("score")),
        };
        self.store.override_mark(id, &student, score, &note).await?;
        tracing::info!(
            assignment = id.0,
            user = user.0,
            by = actor.user_id().map(|user| user.0),
            score,
            "overrode a mark"
        );
        Ok(())
    }

    pub async fn mark_again(
        &self,
        actor: &Actor,
        id: AssignmentId,
        on_new_maps: bool,
    ) -> ServerResult<()> {
        self.assignment_to_change(actor, id).await?;
        Ok(self.store.mark_again(id, on_new_maps.then(random_seed).transpose()?).await?)
    }
}

/// A student could pass the maps on, and an extension may be given at any time. So only staff can say
/// when it is safe to show them.
pub(super) fn sees_marking_maps(
    actor: &Actor,
    stored: &StoredAssignment,
    class: &StoredClass,
    mark: &StoredMark,
) -> bool {
    let is_past_deadline = marks::deadline(stored, Some(mark)) <= OffsetDateTime::now_utc();
    policy::staff_class(actor, class).is_ok() || (stored.assignment.is_released && is_past_deadline)
}
