use kob_protocol::{
    ApiError, Bot, BotId, House, Listing, Pin, PinId, SparringMove, Version, VersionSummary,
    Workbench,
};
use kob_rules::Seed;
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {crate::http, kob_server::bots::PinForm};

#[server(endpoint = "workshop/open", input = GetUrl)]
pub async fn open_workbench(id: Option<BotId>) -> Result<Workbench, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.workbench(&actor, id).await?)
}

#[server(endpoint = "bots/house", input = GetUrl)]
pub async fn house_source(name: House) -> Result<String, ApiError> {
    Ok(kob_engine::house_code(name).to_owned())
}

#[server(endpoint = "bots/versions", input = GetUrl)]
pub async fn list_versions(
    id: BotId,
    page: Option<u64>,
) -> Result<Listing<VersionSummary>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.versions(&actor, id, page).await?)
}

#[server(endpoint = "bots/version", input = GetUrl)]
pub async fn get_version(id: BotId, version: i32) -> Result<Version, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.version(&actor, id, version).await?)
}

#[server(endpoint = "bots/delete_versions")]
pub async fn delete_versions(id: BotId, before: i32) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.delete_versions(&actor, id, before).await?)
}

#[server(endpoint = "bots/spar")]
pub async fn spar(
    id: BotId,
    position: String,
    #[server(default)] seed: Seed,
    memory: Option<String>,
) -> Result<SparringMove, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.spar(&actor, id, &position, seed, memory.as_deref()).await?)
}

#[server(endpoint = "pins/list", input = GetUrl)]
pub async fn list_pins(bot: BotId) -> Result<Vec<Pin>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.pins(&actor, bot).await?)
}

/// `accepted` is a digit for each direction.
#[server(endpoint = "pins/create")]
pub async fn create_pin(
    bot: BotId,
    #[server(default)] name: String,
    position: String,
    #[server(default)] seed: Seed,
    memory: Option<String>,
    accepted: String,
) -> Result<Pin, ApiError> {
    let (app, actor) = http::caller()?;
    let form = PinForm { name, position, seed, memory, accepted };
    Ok(app.bots.add_pin(&actor, bot, form).await?)
}

#[server(endpoint = "pins/delete")]
pub async fn delete_pin(bot: BotId, id: PinId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.bots.remove_pin(&actor, bot, id).await?)
}
