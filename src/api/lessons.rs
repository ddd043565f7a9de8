use kob_protocol::{ApiError, BotId, LessonProgress};
use leptos::{server, server_fn::codec::GetUrl};

#[cfg(feature = "ssr")]
use crate::http;

#[server(endpoint = "lessons/progress", input = GetUrl)]
pub async fn get_lesson_progress() -> Result<LessonProgress, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.lessons.progress(&actor).await?)
}

#[server(endpoint = "lessons/attempt")]
pub async fn attempt_lesson(
    lesson: String,
    #[server(default)] code: String,
    passed: bool,
) -> Result<LessonProgress, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.lessons.attempt(&actor, &lesson, code, passed).await?)
}

#[server(endpoint = "lessons/adopt")]
pub async fn adopt_lessons_bot(bot: BotId) -> Result<LessonProgress, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.lessons.adopt(&actor, bot).await?)
}
