use kob_protocol::{ApiError, Bot, BotId, FieldedBot, Listing};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {
    crate::http::{self, response::redirect_a_form_to},
    kob_server::bots::{BotForm, SaveBase},
};

#[server(endpoint = "bots/create")]
pub async fn create_bot(
    title: String,
    #[server(default)] description: String,
    code: String,
    key: Option<String>,
) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    let bot = app.bots.create(&actor, BotForm { title, description, code }, key.as_deref()).await?;
    redirect_a_form_to(&format!("/bots/{}/edit", bot.id));
    Ok(bot)
}

#[server(endpoint = "bots/update")]
pub async fn update_bot(
    id: BotId,
    title: String,
    #[server(default)] description: String,
    code: String,
    base_version: i32,
    base_revision: Option<i64>,
) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    let form = BotForm { title, description, code };
    let base = SaveBase { version: base_version, revision: base_revision };
    Ok(app.bots.update(&actor, id, form, base).await?)
}

#[server(endpoint = "bots/delete")]
pub async fn delete_bot(id: BotId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    app.bots.delete(&actor, id).await?;
    app.live.note_deleted_bot(&actor, id).await;
    Ok(())
}

#[server(endpoint = "bots/get", input = GetUrl)]
pub async fn get_bot(id: BotId) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.readable(&actor, id).await?)
}

#[server(endpoint = "bots/list", input = GetUrl)]
pub async fn list_bots(page: Option<u64>) -> Result<Listing<Bot>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.list(&actor, page).await?)
}

#[server(endpoint = "bots/playable", input = GetUrl)]
pub async fn playable_bots() -> Result<Vec<FieldedBot>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.playable(&actor).await?)
}
