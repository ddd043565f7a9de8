use kob_protocol::{
    ApiError, GameId, GameKind, GameSummary, Listing, LiveGame, StoredGame, UserId,
};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {
    crate::http,
    kob_protocol::{EntrantId, ErrorCode, GameFilter, Opponent},
};

#[server(endpoint = "games/get", input = GetUrl)]
pub async fn get_game(id: GameId) -> Result<StoredGame, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.games.get(&actor, id).await?)
}

/// `bot` is an id or `house:NAME`. `username` is another way to give `player`. `pairing` is the ids
/// of two entrants of a tournament, with a dash between them.
#[server(endpoint = "games/list", input = GetUrl)]
pub async fn list_games(
    page: Option<u64>,
    player: Option<UserId>,
    username: Option<String>,
    bot: Option<String>,
    #[server(default)] lost: bool,
    kind: Option<GameKind>,
    pairing: Option<String>,
) -> Result<Listing<GameSummary>, ApiError> {
    let (app, actor) = http::caller()?;
    let bot = bot.as_deref().map(read_bot).transpose()?;
    let pairing = pairing.as_deref().map(read_pairing).transpose()?;
    let filter = GameFilter { players: player.into_iter().collect(), bot, lost, kind, pairing };
    Ok(app.games.list(&actor, filter, username.as_deref(), page).await?)
}

#[server(endpoint = "games/live", input = GetUrl)]
pub async fn live_games(page: Option<u64>) -> Result<Listing<LiveGame>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.live.games(&actor, page).await?)
}

#[cfg(feature = "ssr")]
fn read_bot(text: &str) -> Result<Opponent, ApiError> {
    text.parse().map_err(|cause: String| bad_argument("bot", &cause))
}

#[cfg(feature = "ssr")]
fn read_pairing(text: &str) -> Result<(EntrantId, EntrantId), ApiError> {
    let malformed = || bad_argument("pairing", "it is written ID-ID");
    let (first, second) = text.split_once('-').ok_or_else(malformed)?;
    first.parse().ok().zip(second.parse().ok()).ok_or_else(malformed)
}

#[cfg(feature = "ssr")]
fn bad_argument(field: &str, cause: &str) -> ApiError {
    ApiError::from(ErrorCode::BadRequest).because(cause).in_field(field)
}
