use kob_protocol::{ActiveSession, ApiError, SessionId};
use leptos::{server, server_fn::codec::GetUrl};

#[cfg(feature = "ssr")]
use crate::http;

#[server(endpoint = "sessions/list", input = GetUrl)]
pub async fn list_sessions() -> Result<Vec<ActiveSession>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.sessions.list(&actor).await?)
}

#[server(endpoint = "sessions/end")]
pub async fn end_session(id: SessionId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.sessions.end(&actor, id).await?)
}
