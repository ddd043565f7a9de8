use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{ApiError, GameId, GameSummary, Listing, LiveGame, StoredGame, UserId};

#[server(endpoint = "games/get", input = GetUrl)]
pub async fn get_game(id: GameId) -> Result<StoredGame, ApiError> {
    crate::server::Call::current()?.game(id).await
}

/// `bot` is an id or `house:NAME`. `username` is another way to give `player`.
#[server(endpoint = "games/list", input = GetUrl)]
pub async fn list_games(
    page: Option<u64>,
    player: Option<UserId>,
    username: Option<String>,
    bot: Option<String>,
) -> Result<Listing<GameSummary>, ApiError> {
    use crate::protocol::{ErrorCode, GameFilter};
    let bad_bot = |cause| ApiError::from(ErrorCode::BadRequest).because(cause).in_field("bot");
    let filter =
        GameFilter { player, bot: bot.map(|bot| bot.parse()).transpose().map_err(bad_bot)? };
    crate::server::Call::current()?.games(filter, username.as_deref(), page).await
}

#[server(endpoint = "games/live", input = GetUrl)]
pub async fn live_games(page: Option<u64>) -> Result<Listing<LiveGame>, ApiError> {
    crate::server::Call::current()?.live_games(page)
}
