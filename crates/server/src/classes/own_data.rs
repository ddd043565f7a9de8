//! What classes hold about a user, for the export of their data.

use kob_protocol::{LESSONS, UserId};
use kob_store::Store;
use serde_json::json;

use super::marks;
use crate::common::{Archive, ServerResult, internal};

/// It has what the user could read on the site, and so no mark before their deadline.
pub async fn add_to_export(archive: &mut Archive, store: &Store, user: UserId) -> ServerResult<()> {
    let mut classes = Vec::new();
    for class in store.classes_of(user).await? {
        let Some(member) = store.member(class.id, user).await? else { continue };
        classes.push(json!({
            "id": class.id,
            "name": class.name,
            "role": member.role,
            // An invitation may have reached the wrong person, who must not learn the right one's name.
            "real_name": member.role.has_joined().then_some(member.real_name),
            "made_my_account": member.made_here,
            "comments": store.comments(class.id, user).await?,
        }));
    }

    let mut assignments = Vec::new();
    for mark in store.marks_of_user(user).await? {
        let stored = store.assignment(mark.assignment).await?;
        let mut submissions = Vec::new();
        for submission in store.submissions(mark.assignment, user).await? {
            let code = store.submitted_code(submission.id).await?;
            archive.add_program(&format!("submissions/{}", submission.id), &code, store).await?;
            submissions.push(marks::submission(&stored, &mark, &submission));
        }
        let result = marks::own_result(&stored, Some(&mark));
        assignments.push(json!({ "assignment": stored.assignment, "real_name": mark.real_name, "result": result, "submissions": submissions }));
    }

    if classes.is_empty() && assignments.is_empty() {
        return Ok(());
    }
    for lesson in LESSONS {
        if let Some(work) =
            store.lesson_work(user, lesson).await?.filter(|work| !work.code.is_empty())
        {
            archive
                .add(&format!("lessons/last-checked/{lesson}.rhai"), work.code.as_bytes())
                .await?;
        }
    }
    let json =
        serde_json::to_vec_pretty(&json!({ "classes": classes, "assignments": assignments }))
            .map_err(internal)?;
    archive.add("classes.json", &json).await
}
