#![allow(clippy::too_many_arguments, reason = "each is a field of a form")]

use kob_protocol::{
    AllowedBots, ApiError, Assignment, AssignmentId, AssignmentView, BotId, ClassId, ClassWork,
    ComparedCode, ListedAssignment, Maps, SimilarityReport, StudentResult, Submission,
    SubmissionId, SubmissionReplay, UserId,
};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {
    crate::http,
    kob_server::classes::{AssignmentForm, HiddenBot},
};

/// `deadline` is as RFC 3339 writes it, and `house` is names with commas between them.
#[server(endpoint = "assignments/create")]
pub async fn create_assignment(
    class: ClassId,
    name: String,
    deadline: String,
    #[server(default)] house: String,
    bot: Option<BotId>,
    games: i32,
    pass_mark: i32,
    #[server(default)] brief: String,
    #[server(default)] starter: String,
    #[server(default)] admits_late: bool,
    allows: Option<AllowedBots>,
) -> Result<Assignment, ApiError> {
    let (app, actor) = http::caller()?;
    let hidden_bot = bot.map_or(HiddenBot::None, HiddenBot::Copy);
    let form = AssignmentForm { name, brief, starter, house, hidden_bot, games, pass_mark, allows };
    Ok(app.classes.create_assignment(&actor, class, form, &deadline, admits_late).await?)
}

#[server(endpoint = "assignments/update")]
pub async fn update_assignment(
    id: AssignmentId,
    name: String,
    #[server(default)] house: String,
    bot: Option<BotId>,
    #[server(default)] remove_bot: bool,
    base_revision: Option<i32>,
    games: i32,
    pass_mark: i32,
    #[server(default)] brief: String,
    #[server(default)] starter: String,
    allows: Option<AllowedBots>,
) -> Result<Assignment, ApiError> {
    let (app, actor) = http::caller()?;
    let otherwise = if remove_bot { HiddenBot::None } else { HiddenBot::Keep };
    let hidden_bot = bot.map_or(otherwise, HiddenBot::Copy);
    let form = AssignmentForm { name, brief, starter, house, hidden_bot, games, pass_mark, allows };
    Ok(app.classes.update_assignment(&actor, id, form, base_revision).await?)
}

#[server(endpoint = "assignments/deadline")]
pub async fn move_deadline(
    id: AssignmentId,
    deadline: Option<String>,
    admits_late: Option<bool>,
) -> Result<Assignment, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.move_deadline(&actor, id, deadline.as_deref(), admits_late).await?)
}

#[server(endpoint = "assignments/delete")]
pub async fn delete_assignment(id: AssignmentId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.delete_assignment(&actor, id).await?)
}

#[server(endpoint = "assignments/copy")]
pub async fn copy_assignments(
    from: ClassId,
    class: ClassId,
    deadline: String,
) -> Result<Vec<AssignmentId>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.copy_assignments(&actor, from, class, &deadline).await?)
}

#[server(endpoint = "assignments/list", input = GetUrl)]
pub async fn list_assignments(class: ClassId) -> Result<Vec<ListedAssignment>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.assignments(&actor, class).await?)
}

#[server(endpoint = "assignments/get", input = GetUrl)]
pub async fn get_assignment(id: AssignmentId) -> Result<AssignmentView, ApiError> {
    let (app, actor) = http::caller()?;
    let view = app.classes.assignment(&actor, id).await?;
    Ok(AssignmentView { brief_html: crate::manual::users_markdown(&view.brief), ..view })
}

#[server(endpoint = "assignments/submit")]
pub async fn submit(id: AssignmentId, bot: BotId) -> Result<Submission, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.submit(&actor, id, bot).await?)
}

#[server(endpoint = "assignments/submission", input = GetUrl)]
pub async fn get_submission(id: SubmissionId) -> Result<ClassWork, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.submitted_work(&actor, id).await?)
}

#[server(endpoint = "assignments/game", input = GetUrl)]
pub async fn get_submission_game(
    submission: SubmissionId,
    #[server(default)] maps: Maps,
    number: i32,
) -> Result<SubmissionReplay, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.replay(&actor, submission, maps, number).await?)
}

#[server(endpoint = "assignments/results", input = GetUrl)]
pub async fn list_results(id: AssignmentId) -> Result<Vec<StudentResult>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.results(&actor, id).await?)
}

#[server(endpoint = "assignments/extend")]
pub async fn extend(
    id: AssignmentId,
    user: UserId,
    deadline: Option<String>,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.extend(&actor, id, user, deadline.as_deref()).await?)
}

#[server(endpoint = "assignments/override")]
pub async fn override_mark(
    id: AssignmentId,
    user: UserId,
    score: Option<f64>,
    #[server(default)] note: String,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.override_mark(&actor, id, user, score, &note).await?)
}

#[server(endpoint = "assignments/mark_again")]
pub async fn mark_again(
    id: AssignmentId,
    #[server(default)] new_maps: bool,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.mark_again(&actor, id, new_maps).await?)
}

#[server(endpoint = "assignments/similarity", input = GetUrl)]
pub async fn get_similarity(id: AssignmentId) -> Result<SimilarityReport, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.similarity(&actor, id).await?)
}

#[server(endpoint = "assignments/compare", input = GetUrl)]
pub async fn compare_submissions(
    id: AssignmentId,
    first: SubmissionId,
    second: SubmissionId,
) -> Result<Vec<ComparedCode>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.compare(&actor, id, [first, second]).await?)
}

#[server(endpoint = "assignments/release")]
pub async fn release(id: AssignmentId, released: bool) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.release(&actor, id, released).await?)
}
