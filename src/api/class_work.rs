use kob_protocol::{ApiError, ClassId, ClassWork, Comment, CommentId, Grid, Topic, UserId};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {crate::http, kob_server::classes::CommentForm};

#[server(endpoint = "classes/grid", input = GetUrl)]
pub async fn get_grid(id: ClassId) -> Result<Grid, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.grid(&actor, id).await?)
}

#[server(endpoint = "classes/work", input = GetUrl)]
pub async fn get_work(id: ClassId, user: UserId, topic: Topic) -> Result<ClassWork, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.work(&actor, id, user, topic).await?)
}

#[server(endpoint = "classes/comments", input = GetUrl)]
pub async fn list_own_comments(id: ClassId) -> Result<Vec<Comment>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.own_comments(&actor, id).await?)
}

#[server(endpoint = "classes/comment")]
pub async fn add_comment(
    id: ClassId,
    user: UserId,
    topic: Topic,
    line: u16,
    quote: Option<String>,
    text: String,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    let form = CommentForm { student: user, topic, line, quote, text };
    Ok(app.classes.comment(&actor, id, form).await?)
}

#[server(endpoint = "classes/delete_comment")]
pub async fn delete_comment(id: ClassId, comment: CommentId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.delete_comment(&actor, id, comment).await?)
}
