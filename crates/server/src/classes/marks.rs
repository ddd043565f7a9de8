//! What follows from a student's stored submissions: their deadline, lateness and mark.

use kob_protocol::{OwnResult, StudentMark, Submission};
use kob_store::{StoredAssignment, StoredMark, StoredSubmission, timestamp};
use time::OffsetDateTime;

/// An extension never ends before the class's deadline, even if that has been moved past it.
pub fn deadline(stored: &StoredAssignment, mark: Option<&StoredMark>) -> OffsetDateTime {
    mark.and_then(|mark| mark.extension)
        .map_or(stored.deadline, |extension| extension.max(stored.deadline))
}

pub fn submission(
    stored: &StoredAssignment,
    mark: &StoredMark,
    submission: &StoredSubmission,
) -> Submission {
    let after_deadline = submission.submitted_at - deadline(stored, Some(mark));
    Submission {
        id: submission.id,
        bot: submission.bot.clone(),
        submitted_at: timestamp(submission.submitted_at),
        minutes_late: if after_deadline.is_negative() {
            0
        } else {
            after_deadline.whole_minutes() + 1
        },
        counts: mark.counted.as_ref().is_some_and(|counted| counted.id == submission.id),
        practice: submission.practice.clone(),
    }
}

/// As staff see it, at any time.
pub fn student_mark(stored: &StoredAssignment, mark: Option<&StoredMark>) -> StudentMark {
    let Some(mark) = mark else { return StudentMark::default() };
    let played = mark.counted.as_ref().and_then(|counted| counted.marking.clone());
    let (overriding_score, override_note) = mark.overridden.clone().unzip();
    let score = overriding_score.or(played.as_ref().and_then(|played| played.score));
    let passed = score.is_some_and(|score| score >= f64::from(stored.assignment.pass_mark));
    StudentMark { score, passed, played, override_note }
}

pub fn own_result(stored: &StoredAssignment, mark: Option<&StoredMark>) -> OwnResult {
    let deadline = deadline(stored, mark);
    let is_past_deadline = deadline <= OffsetDateTime::now_utc();
    let mut own_mark = student_mark(stored, mark);
    if let Some(played) = &mut own_mark.played {
        // A bot can throw its map as an error, and a classmate may still be at work.
        played.failure = None;
    }
    // Or a student could submit late again and again, and tune their bot to the marking maps.
    let counts_late = mark
        .and_then(|mark| mark.counted.as_ref())
        .is_some_and(|counted| counted.submitted_at >= deadline);
    let could_tune =
        counts_late && own_mark.override_note.is_none() && !stored.assignment.is_released;
    OwnResult {
        deadline: timestamp(deadline),
        is_past_deadline,
        attempts: mark.map_or(0, |mark| mark.attempts),
        best_score: mark.and_then(|mark| mark.best_score),
        mark: (is_past_deadline && !could_tune).then_some(own_mark),
    }
}
