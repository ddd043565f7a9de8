use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{
    ApiError, GameId, GameKind, GameSummary, Listing, LiveGame, StoredGame, UserId,
};

#[server(endpoint = "games/get", input = GetUrl)]
pub async fn get_game(id: GameId) -> Result<StoredGame, ApiError> {
    crate::server::Call::current()?.game(id).await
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
    use crate::protocol::{EntrantId, ErrorCode, GameFilter};
    let bad =
        |field, cause: &str| ApiError::from(ErrorCode::BadRequest).because(cause).in_field(field);
    let bot = bot.map(|bot| bot.parse().map_err(|cause: String| bad("bot", &cause))).transpose()?;
    let entrants = |text: &str| -> Option<(EntrantId, EntrantId)> {
        let (first, second) = text.split_once('-')?;
        first.parse().ok().zip(second.parse().ok())
    };
    let pairing =
        pairing.map(|text| entrants(&text).ok_or_else(|| bad("pairing", "it is written ID-ID")));
    let filter = GameFilter { player, bot, lost, kind, pairing: pairing.transpose()? };
    crate::server::Call::current()?.games(filter, username.as_deref(), page).await
}

#[server(endpoint = "games/live", input = GetUrl)]
pub async fn live_games(page: Option<u64>) -> Result<Listing<LiveGame>, ApiError> {
    crate::server::Call::current()?.live_games(page).await
}
