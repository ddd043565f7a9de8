//! Students by lessons and assignments, to show staff who needs help.

use std::collections::HashMap;

use kob_protocol::{
    ClassId, ClassRole, Grid, GridCell, GridRow, LESSONS, LessonState, StudentMark, Topic, UserId,
};
use kob_store::{StoredAssignment, StoredMark, StudentsLesson, timestamp};
use time::OffsetDateTime;

use super::{Classes, marks};
use crate::{
    access::{Actor, policy},
    common::ServerResult,
    lessons::exercises,
};

struct Effort {
    cell: GridCell,
    started_at: Option<OffsetDateTime>,
    active_at: Option<OffsetDateTime>,
}

impl Classes {
    pub async fn grid(&self, actor: &Actor, id: ClassId) -> ServerResult<Grid> {
        policy::staff_class(actor, &self.find(actor, id).await?)?;
        let assignments = self.store.assignments_of(id).await?;
        let mut efforts = HashMap::new();
        efforts
            .extend(self.store.lessons_of_class(id).await?.into_iter().filter_map(lesson_effort));
        let by_id: HashMap<_, _> =
            assignments.iter().map(|stored| (stored.assignment.id, stored)).collect();
        let marks = self.store.marks_of_class(id).await?;
        efforts.extend(
            marks.iter().filter_map(|mark| assignment_effort(by_id.get(&mark.assignment)?, mark)),
        );

        let lessons = (0..LESSONS.len()).map(|index| (Topic::Lesson(index), String::new()));
        let named = assignments
            .into_iter()
            .map(|stored| (Topic::Assignment(stored.assignment.id), stored.assignment.name));
        let topics: Vec<_> = lessons.chain(named).collect();
        let students = self
            .store
            .members(id)
            .await?
            .into_iter()
            .filter(|member| member.role == ClassRole::Student);
        let rows = students.map(|student| {
            let own: Vec<_> =
                topics.iter().map(|&(topic, _)| efforts.remove(&(student.id, topic))).collect();
            let last = own.iter().flatten().max_by_key(|effort| effort.active_at);
            let stuck_since =
                last.filter(|effort| !effort.cell.passed).and_then(|effort| effort.started_at);
            GridRow {
                id: student.id,
                username: student.username,
                real_name: student.real_name,
                stuck_minutes: stuck_since
                    .map(|since| (OffsetDateTime::now_utc() - since).whole_minutes()),
                cells: own.into_iter().map(|effort| Some(effort?.cell)).collect(),
            }
        });
        Ok(Grid { rows: rows.collect(), topics })
    }
}

/// Only a pass that the server has confirmed counts.
fn lesson_effort(lesson: StudentsLesson) -> Option<((UserId, Topic), Effort)> {
    let index = LESSONS.iter().position(|&name| name == lesson.record.lesson)?;
    let games = exercises()[index].goal.games as f64;
    let cell = GridCell {
        passed: lesson.record.state == LessonState::Confirmed,
        attempts: lesson.record.attempts,
        best_score: lesson
            .best_games
            .map(|counted| (100.0 * f64::from(counted) / games).round().min(100.0)),
        last_error: lesson.last_failure,
        mark: None,
        active_at: Some(timestamp(lesson.attempted_at)),
    };
    Some((
        (lesson.user, Topic::Lesson(index)),
        Effort { cell, started_at: Some(lesson.started_at), active_at: Some(lesson.attempted_at) },
    ))
}

fn assignment_effort(
    stored: &StoredAssignment,
    mark: &StoredMark,
) -> Option<((UserId, Topic), Effort)> {
    let latest = mark.latest.as_ref();
    let StudentMark { score, passed, .. } = marks::student_mark(stored, Some(mark));
    if latest.is_none() && score.is_none() {
        return None;
    }
    let active_at = latest.map(|latest| latest.submitted_at);
    let cell = GridCell {
        passed,
        mark: score,
        attempts: mark.attempts,
        best_score: mark.best_score,
        last_error: latest.and_then(|latest| latest.practice.as_ref()?.failure.clone()),
        active_at: active_at.map(timestamp),
    };
    Some((
        (mark.user?, Topic::Assignment(mark.assignment)),
        Effort { cell, started_at: mark.started_at, active_at },
    ))
}
