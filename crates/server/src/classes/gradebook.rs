//! Everyone's marks, for staff. There is a row for every student, whether or not they submitted.

use std::collections::HashMap;

use kob_protocol::{AssignmentId, ClassId, ClassRole, Enrolment, Member, StudentResult, UserId};
use kob_store::{StoredAssignment, StoredMark, timestamp};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

use super::{Classes, marks};
use crate::{
    access::{Actor, policy},
    common::{Cell, ServerResult, Sheet, SheetFormat},
};

const STUDENT_HEADINGS: [&str; 3] = ["username", "real_name", "enrolment"];
const MARK_HEADINGS: [&str; 9] = [
    "score",
    "passed",
    "status",
    "forfeits",
    "submitted_at",
    "minutes_late",
    "attempts",
    "played_score",
    "note",
];
/// How many of those the whole class's gradebook has, for each assignment.
const IN_THE_CLASS_GRADEBOOK: usize = 6;

/// Someone who has a row: a student, or one who was and has left a mark behind.
struct Student<'a> {
    user: Option<UserId>,
    username: &'a str,
    real_name: &'a str,
    enrolment: Enrolment,
    marks: HashMap<AssignmentId, &'a StoredMark>,
}

impl Classes {
    pub async fn results(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<Vec<StudentResult>> {
        let (stored, class) = self.assignment_for_staff(actor, id).await?;
        let members = self.store.members(class.id).await?;
        let marks = self.store.marks_of_assignment(id).await?;
        Ok(students(&members, &marks).iter().map(|student| student.result(&stored)).collect())
    }

    pub async fn marks_file(
        &self,
        actor: &Actor,
        id: AssignmentId,
        format: SheetFormat,
    ) -> ServerResult<Vec<u8>> {
        let (stored, class) = self.assignment_for_staff(actor, id).await?;
        let turn = self.turn_at_heavy_work().await?;
        let members = self.store.members(class.id).await?;
        let marks = self.store.marks_of_assignment(id).await?;
        let headings =
            STUDENT_HEADINGS.into_iter().chain(MARK_HEADINGS).map(str::to_owned).collect();
        let row = |student: Student| {
            student.cells().into_iter().chain(student.mark_cells(&stored)).collect()
        };
        let rows = students(&members, &marks).into_iter().map(row).collect();
        turn.run(move || Sheet { headings, rows }.file(format)).await
    }

    pub async fn gradebook_file(
        &self,
        actor: &Actor,
        id: ClassId,
        format: SheetFormat,
    ) -> ServerResult<Vec<u8>> {
        policy::staff_class(actor, &self.find(actor, id).await?)?;
        let turn = self.turn_at_heavy_work().await?;
        let assignments = self.store.assignments_of(id).await?;
        let members = self.store.members(id).await?;
        let marks = self.store.marks_of_class(id).await?;
        let mut headings = Vec::from(STUDENT_HEADINGS.map(str::to_owned));
        for stored in &assignments {
            let own = MARK_HEADINGS.iter().take(IN_THE_CLASS_GRADEBOOK);
            headings.extend(own.map(|heading| format!("{}: {heading}", stored.assignment.name)));
        }
        let row = |student: Student| {
            let marks = assignments.iter().flat_map(|stored| {
                student.mark_cells(stored).into_iter().take(IN_THE_CLASS_GRADEBOOK)
            });
            student.cells().into_iter().chain(marks).collect()
        };
        let rows = students(&members, &marks).into_iter().map(row).collect();
        turn.run(move || Sheet { headings, rows }.file(format)).await
    }
}

/// Those in the class come first.
fn students<'a>(members: &'a [Member], marks: &'a [StoredMark]) -> Vec<Student<'a>> {
    let present = members.iter().filter(|member| !member.role.is_staff()).map(|member| Student {
        user: Some(member.id),
        username: &member.username,
        real_name: &member.real_name,
        enrolment: if member.role == ClassRole::Invited {
            Enrolment::Invited
        } else {
            Enrolment::Enrolled
        },
        marks: HashMap::new(),
    });
    let mut students: Vec<_> = present.collect();
    // A deleted account has only its username, which someone else may have taken since.
    let mut rows: HashMap<_, _> = students
        .iter()
        .zip(0..)
        .map(|(student, row)| ((student.user, student.username), row))
        .collect();
    for mark in marks {
        let row = *rows.entry((mark.user, &mark.username)).or_insert_with(|| {
            let enrolment = if mark.user.is_some() { Enrolment::Left } else { Enrolment::Deleted };
            students.push(Student {
                user: mark.user,
                username: &mark.username,
                real_name: &mark.real_name,
                enrolment,
                marks: HashMap::new(),
            });
            students.len() - 1
        });
        students[row].marks.insert(mark.assignment, mark);
    }
    students
}

impl Student<'_> {
    fn result(&self, stored: &StoredAssignment) -> StudentResult {
        let mark = self.marks.get(&stored.assignment.id).copied();
        let submission = mark.and_then(|mark| {
            Some(marks::submission(stored, mark, mark.counted.as_ref().or(mark.latest.as_ref())?))
        });
        StudentResult {
            user: self.user,
            username: self.username.to_owned(),
            real_name: self.real_name.to_owned(),
            enrolment: self.enrolment,
            extension: mark.and_then(|mark| mark.extension).map(timestamp),
            attempts: mark.map_or(0, |mark| mark.attempts),
            submission,
            mark: marks::student_mark(stored, mark),
        }
    }

    fn cells(&self) -> [Cell; STUDENT_HEADINGS.len()] {
        let enrolment = match self.enrolment {
            Enrolment::Enrolled => "enrolled",
            Enrolment::Invited => "invited",
            Enrolment::Left => "left",
            Enrolment::Deleted => "deleted",
        };
        [self.username.into(), self.real_name.into(), enrolment.into()]
    }

    fn mark_cells(&self, stored: &StoredAssignment) -> [Cell; MARK_HEADINGS.len()] {
        let StudentResult { submission, mark, attempts, .. } = self.result(stored);
        let status = match &submission {
            _ if mark.override_note.is_some() => "overridden",
            None => "not submitted",
            Some(submission) if !submission.counts => "too late",
            Some(_) if mark.score.is_none() => "being marked",
            Some(submission) if submission.minutes_late > 0 => "late",
            Some(_) => "marked",
        };
        let in_the_deadlines_zone = |utc: &str| {
            let time = OffsetDateTime::parse(utc, &Rfc3339).ok()?;
            time.to_offset(stored.deadline.offset()).format(&Rfc3339).ok()
        };
        [
            mark.score.into(),
            mark.passed.into(),
            status.into(),
            mark.played.as_ref().map(|played| played.forfeits).into(),
            submission
                .as_ref()
                .and_then(|submission| in_the_deadlines_zone(&submission.submitted_at.0))
                .into(),
            submission.map(|submission| submission.minutes_late as i32).into(),
            (attempts as i32).into(),
            mark.played.and_then(|played| played.score).into(),
            mark.override_note.into(),
        ]
    }
}
