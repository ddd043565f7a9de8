//! One student's code for one lesson or assignment, and staff's comments on it. This is all of a
//! student's code that staff can read.

use kob_protocol::{
    COMMENT_LENGTH, ClassId, ClassWork, Comment, CommentId, ErrorCode, GoalOpponent, House,
    LESSONS, Maps, SubmissionId, Topic, UserId,
};
use kob_store::NewComment;

use super::{Classes, as_seen_by, marks, submissions::sees_marking_maps};
use crate::{
    access::{Actor, policy},
    common::{ServerError, ServerResult, checked_text, require},
    lessons::exercises,
};

/// Of a line that is commented on. A longer one is not followed when the code changes.
const QUOTE_LENGTH: usize = 500;

impl Classes {
    /// For an assignment, it is their latest submission.
    pub async fn work(
        &self,
        actor: &Actor,
        id: ClassId,
        student: UserId,
        topic: Topic,
    ) -> ServerResult<ClassWork> {
        let class = self.find(actor, id).await?;
        policy::read_class_work(actor, &class, Some(student))?;
        let index = match topic {
            Topic::Lesson(index) => index,
            Topic::Assignment(assignment) => {
                require(
                    self.store.assignment(assignment).await?.assignment.class == id,
                    ErrorCode::NotFound,
                )?;
                let latest =
                    self.store.mark(assignment, student).await?.and_then(|mark| mark.latest);
                return self.submitted_work(actor, latest.ok_or(ErrorCode::NotFound)?.id).await;
            }
        };
        let member = self.student(id, student).await?;
        let work =
            self.store.lesson_work(student, LESSONS[index]).await?.ok_or(ErrorCode::NotFound)?;
        let exercise = &exercises()[index];
        Ok(ClassWork {
            class: as_seen_by(policy::signed_in(actor)?, class),
            topic,
            assignment_name: String::new(),
            student: Some(student),
            username: member.username,
            real_name: member.real_name,
            code: work.code,
            last_error: work.last_failure,
            opponent: exercise.goal.opponent,
            starter: exercise.starter.to_owned(),
            budget: exercise.goal.budget,
            submission: None,
            games: Vec::new(),
            comments: self.comments_on(id, Some(student), topic).await?,
        })
    }

    pub async fn submitted_work(&self, actor: &Actor, id: SubmissionId) -> ServerResult<ClassWork> {
        let user = policy::fully_signed_in(actor)?;
        let (submission, mark) = self.store.submission(id).await?;
        let (stored, class) = self.find_assignment(actor, mark.assignment).await?;
        policy::read_class_work(actor, &class, mark.user)?;
        let mut games = self.store.submission_games(id, Maps::Practice).await?;
        if sees_marking_maps(actor, &stored, &class, &mark) {
            games.extend(self.store.submission_games(id, Maps::Marking).await?);
        }
        let topic = Topic::Assignment(mark.assignment);
        Ok(ClassWork {
            comments: self.comments_on(class.id, mark.user, topic).await?,
            class: as_seen_by(user, class),
            topic,
            code: self.store.submitted_code(id).await?,
            last_error: submission.practice.as_ref().and_then(|practice| practice.failure.clone()),
            opponent: GoalOpponent::House(
                stored.assignment.house.first().copied().unwrap_or(House::Flood),
            ),
            starter: String::new(),
            budget: stored.budget,
            submission: Some(marks::submission(&stored, &mark, &submission)),
            games,
            assignment_name: stored.assignment.name,
            student: mark.user,
            username: mark.username,
            real_name: mark.real_name,
        })
    }

    /// All that staff have written to the actor.
    pub async fn own_comments(&self, actor: &Actor, id: ClassId) -> ServerResult<Vec<Comment>> {
        policy::attend_class(actor, &self.find(actor, id).await?)?;
        Ok(self.store.comments(id, policy::signed_in(actor)?.id).await?)
    }

    /// `quote` is the line as its reader saw it, since the student may have sent newer code meanwhile.
    pub async fn comment(&self, actor: &Actor, id: ClassId, form: CommentForm) -> ServerResult<()> {
        self.changeable_by_staff(actor, id).await?;
        let CommentForm { student, topic, line, quote, text } = form;
        self.student(id, student).await?;
        let work = self.work(actor, id, student, topic).await?;
        let text = checked_text(&text, COMMENT_LENGTH, ErrorCode::CommentLength)
            .map_err(|error| error.in_field("text"))?;
        let in_latest_code = || work.code.lines().nth(usize::from(line).checked_sub(1)?);
        let quote = quote.as_deref().or_else(in_latest_code).ok_or_else(|| {
            ServerError::from(ErrorCode::BadRequest)
                .in_field("line")
                .because("the code has no such line")
        })?;
        let quote = quote
            .trim()
            .chars()
            .filter(|&character| character != '\0')
            .take(QUOTE_LENGTH)
            .collect();
        let comment = NewComment {
            student,
            author: policy::signed_in(actor)?.id,
            topic,
            line: line.into(),
            quote,
            text,
        };
        Ok(self.store.add_comment(id, comment).await?)
    }

    pub async fn delete_comment(
        &self,
        actor: &Actor,
        id: ClassId,
        comment: CommentId,
    ) -> ServerResult<()> {
        self.changeable_by_staff(actor, id).await?;
        Ok(self.store.delete_comment(id, comment).await?)
    }

    async fn comments_on(
        &self,
        class: ClassId,
        student: Option<UserId>,
        topic: Topic,
    ) -> ServerResult<Vec<Comment>> {
        let Some(student) = student else { return Ok(Vec::new()) };
        let mut comments = self.store.comments(class, student).await?;
        comments.retain(|comment| comment.topic == topic);
        Ok(comments)
    }
}

/// A comment as staff sent it.
pub struct CommentForm {
    pub student: UserId,
    pub topic: Topic,
    /// From 1.
    pub line: u16,
    pub quote: Option<String>,
    pub text: String,
}
