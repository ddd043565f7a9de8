use kob_protocol::{
    ApiError, Bot, BotId, BotProfile, Listing, Profile, RankedBot, RankedPlayer, UserId,
};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {crate::http, kob_protocol::ErrorCode, kob_server::competition::RankingQuery};

/// With `mine` and no `page`, it gives the page that the caller is on.
#[server(endpoint = "rankings/players", input = GetUrl)]
pub async fn player_rankings(
    page: Option<u64>,
    #[server(default)] search: String,
    #[server(default)] mine: bool,
) -> Result<Listing<RankedPlayer>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.rankings.players(&actor, &RankingQuery { page, search, mine }).await?)
}

#[server(endpoint = "rankings/bots", input = GetUrl)]
pub async fn bot_rankings(
    page: Option<u64>,
    #[server(default)] search: String,
    #[server(default)] mine: bool,
) -> Result<Listing<RankedBot>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.rankings.bots(&actor, &RankingQuery { page, search, mine }).await?)
}

#[server(endpoint = "players/get", input = GetUrl)]
pub async fn get_profile(id: UserId) -> Result<Profile, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.rankings.player_profile(&actor, id).await?)
}

/// `id` may be `house:NAME`.
#[server(endpoint = "bots/profile", input = GetUrl)]
pub async fn get_bot_profile(id: String) -> Result<BotProfile, ApiError> {
    let (app, actor) = http::caller()?;
    let bot = id.parse().map_err(|_| ErrorCode::NotFound)?;
    Ok(app.rankings.bot_profile(&actor, bot).await?)
}

/// With no `version`, it is the latest.
#[server(endpoint = "ladder/enter")]
pub async fn enter_ladder(bot: BotId, version: Option<i32>) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.ladder.enter(&actor, bot, version).await?)
}

#[server(endpoint = "ladder/leave")]
pub async fn leave_ladder(bot: BotId) -> Result<Bot, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.ladder.leave(&actor, bot).await?)
}
