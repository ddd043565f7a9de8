use kob_protocol::{ApiError, Bot, BotId, Listing, Partner};
use leptos::{server, server_fn::codec::GetUrl};

#[cfg(feature = "ssr")]
use crate::http;

#[server(endpoint = "bots/share")]
pub async fn share_bot(id: BotId, shared: bool) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.share(&actor, id, shared).await?)
}

#[server(endpoint = "bots/fork")]
pub async fn fork_bot(id: BotId) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.fork(&actor, id).await?)
}

#[server(endpoint = "bots/partners", input = GetUrl)]
pub async fn list_partners(
    #[server(default)] search: String,
    page: Option<u64>,
) -> Result<Listing<Partner>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.partners(&actor, &search, page).await?)
}
