use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{
    ApiError, Bot, BotId, BotProfile, Listing, Profile, RankedBot, RankedPlayer, UserId,
};

/// With `mine` and no `page`, it gives the page that the caller is on.
#[server(endpoint = "rankings/players", input = GetUrl)]
pub async fn player_rankings(
    page: Option<u64>,
    #[server(default)] search: String,
    #[server(default)] mine: bool,
) -> Result<Listing<RankedPlayer>, ApiError> {
    crate::server::Call::current()?.player_rankings(page, &search, mine).await
}

#[server(endpoint = "rankings/bots", input = GetUrl)]
pub async fn bot_rankings(
    page: Option<u64>,
    #[server(default)] search: String,
    #[server(default)] mine: bool,
) -> Result<Listing<RankedBot>, ApiError> {
    crate::server::Call::current()?.bot_rankings(page, &search, mine).await
}

#[server(endpoint = "players/get", input = GetUrl)]
pub async fn get_profile(id: UserId) -> Result<Profile, ApiError> {
    crate::server::Call::current()?.profile(id).await
}

/// `id` may be `house:NAME`.
#[server(endpoint = "bots/profile", input = GetUrl)]
pub async fn get_bot_profile(id: String) -> Result<BotProfile, ApiError> {
    let id = id.parse().map_err(|_| crate::protocol::ErrorCode::NotFound)?;
    crate::server::Call::current()?.bot_profile(id).await
}

/// With no `version`, it is the latest.
#[server(endpoint = "ladder/enter")]
pub async fn enter_ladder(bot: BotId, version: Option<i32>) -> Result<Bot, ApiError> {
    crate::server::Call::current()?.enter_ladder(bot, version).await
}

#[server(endpoint = "ladder/leave")]
pub async fn leave_ladder(bot: BotId) -> Result<Bot, ApiError> {
    crate::server::Call::current()?.leave_ladder(bot).await
}
