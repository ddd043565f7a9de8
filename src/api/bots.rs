use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{ApiError, Bot, BotId, FieldedBot, Listing};

#[server(endpoint = "bots/create")]
pub async fn create_bot(
    title: String,
    #[server(default)] description: String,
    code: String,
) -> Result<Bot, ApiError> {
    let call = crate::server::Call::current()?;
    let bot = call.create_bot(&title, &description, code).await?;
    call.after_form(&format!("/bots/{}/edit", bot.id));
    Ok(bot)
}

#[server(endpoint = "bots/update")]
pub async fn update_bot(
    id: BotId,
    title: String,
    #[server(default)] description: String,
    code: String,
    base_version: i32,
) -> Result<Bot, ApiError> {
    crate::server::Call::current()?.update_bot(id, &title, &description, code, base_version).await
}

#[server(endpoint = "bots/delete")]
pub async fn delete_bot(id: BotId) -> Result<(), ApiError> {
    crate::server::Call::current()?.delete_bot(id).await
}

#[server(endpoint = "bots/get", input = GetUrl)]
pub async fn get_bot(id: BotId) -> Result<Bot, ApiError> {
    crate::server::Call::current()?.readable_bot(id).await
}

#[server(endpoint = "bots/list", input = GetUrl)]
pub async fn list_bots(page: Option<u64>) -> Result<Listing<Bot>, ApiError> {
    crate::server::Call::current()?.bots(page).await
}

#[server(endpoint = "bots/playable", input = GetUrl)]
pub async fn playable_bots() -> Result<Vec<FieldedBot>, ApiError> {
    crate::server::Call::current()?.playable_bots().await
}
