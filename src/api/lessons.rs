use kob_protocol::{ApiError, BotId, LessonProgress};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {
    crate::http,
    kob_server::lessons::{LessonAttempt, read_failure},
};

#[server(endpoint = "lessons/progress", input = GetUrl)]
pub async fn get_lesson_progress() -> Result<LessonProgress, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.lessons.progress(&actor).await?)
}

/// `failure` is JSON.
#[server(endpoint = "lessons/attempt")]
pub async fn attempt_lesson(
    lesson: String,
    #[server(default)] code: String,
    passed: bool,
    games_counted: Option<u16>,
    #[server(default)] failure: String,
) -> Result<LessonProgress, ApiError> {
    let (app, actor) = http::caller()?;
    let attempt =
        LessonAttempt { code, has_passed: passed, games_counted, failure: read_failure(&failure) };
    Ok(app.lessons.attempt(&actor, &lesson, attempt).await?)
}

#[server(endpoint = "lessons/adopt")]
pub async fn adopt_lessons_bot(bot: BotId) -> Result<LessonProgress, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.lessons.adopt(&actor, bot).await?)
}
