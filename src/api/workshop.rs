use leptos::{server, server_fn::codec::GetUrl};

use crate::{
    protocol::{
        ApiError, BotId, House, Listing, Pin, PinId, SparringMove, Version, VersionSummary,
        Workbench,
    },
    rules::Seed,
};

#[server(endpoint = "workshop/open", input = GetUrl)]
pub async fn open_workbench(id: Option<BotId>) -> Result<Workbench, ApiError> {
    crate::server::Call::current()?.workbench(id).await
}

#[server(endpoint = "bots/house", input = GetUrl)]
pub async fn house_source(name: House) -> Result<String, ApiError> {
    Ok(crate::bots::house_code(name).to_owned())
}

#[server(endpoint = "bots/versions", input = GetUrl)]
pub async fn list_versions(
    id: BotId,
    page: Option<u64>,
) -> Result<Listing<VersionSummary>, ApiError> {
    crate::server::Call::current()?.versions(id, page).await
}

#[server(endpoint = "bots/version", input = GetUrl)]
pub async fn get_version(id: BotId, version: i32) -> Result<Version, ApiError> {
    crate::server::Call::current()?.version(id, version).await
}

#[server(endpoint = "bots/spar")]
pub async fn spar(
    id: BotId,
    position: String,
    #[server(default)] seed: Seed,
    memory: Option<String>,
) -> Result<SparringMove, ApiError> {
    crate::server::Call::current()?.spar(id, &position, seed, memory.as_deref()).await
}

#[server(endpoint = "pins/list", input = GetUrl)]
pub async fn list_pins(bot: BotId) -> Result<Vec<Pin>, ApiError> {
    crate::server::Call::current()?.pins(bot).await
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
    crate::server::Call::current()?.add_pin(bot, &name, &position, seed, memory, &accepted).await
}

#[server(endpoint = "pins/delete")]
pub async fn delete_pin(bot: BotId, id: PinId) -> Result<(), ApiError> {
    crate::server::Call::current()?.remove_pin(bot, id).await
}
