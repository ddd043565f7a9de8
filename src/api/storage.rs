use kob_protocol::{ApiError, Deleted, OwnStorage, SiteStorage};
use leptos::{server, server_fn::codec::GetUrl};

#[cfg(feature = "ssr")]
use crate::http;

#[server(endpoint = "account/storage", input = GetUrl)]
pub async fn get_own_storage() -> Result<OwnStorage, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.storage.own(&actor).await?)
}

#[server(endpoint = "account/delete_practice_games")]
pub async fn delete_practice_games() -> Result<Deleted, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.storage.delete_practice_games(&actor).await?)
}

#[server(endpoint = "admin/storage", input = GetUrl)]
pub async fn get_site_storage() -> Result<SiteStorage, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.storage.of_site(&actor).await?)
}
