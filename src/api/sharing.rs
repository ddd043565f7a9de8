use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{ApiError, Bot, BotId, Listing, Partner};

#[server(endpoint = "bots/share")]
pub async fn share_bot(id: BotId, shared: bool) -> Result<Bot, ApiError> {
    crate::server::Call::current()?.share_bot(id, shared).await
}

#[server(endpoint = "bots/fork")]
pub async fn fork_bot(id: BotId) -> Result<Bot, ApiError> {
    crate::server::Call::current()?.fork_bot(id).await
}

#[server(endpoint = "bots/partners", input = GetUrl)]
pub async fn list_partners(
    #[server(default)] search: String,
    page: Option<u64>,
) -> Result<Listing<Partner>, ApiError> {
    crate::server::Call::current()?.partners(&search, page).await
}
