use kob_protocol::{
    ApiError, BotId, ClassId, EntrantId, Format, Listing, Tournament, TournamentId, TournamentView,
};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {crate::http, kob_server::competition::TournamentForm};

/// `deadline` is as RFC 3339 writes it, and `house` is names with commas between them.
#[server(endpoint = "tournaments/create")]
pub async fn create_tournament(
    name: String,
    deadline: String,
    games_per_pairing: i32,
    #[server(default)] format: Format,
    #[server(default)] house: String,
    #[server(default)] collects_code: bool,
    class: Option<ClassId>,
) -> Result<Tournament, ApiError> {
    let (app, actor) = http::caller()?;
    let form =
        TournamentForm { name, deadline, games_per_pairing, format, house, collects_code, class };
    Ok(app.tournaments.create(&actor, form).await?)
}

/// `page` is the crosstable's.
#[server(endpoint = "tournaments/get", input = GetUrl)]
pub async fn get_tournament(
    id: TournamentId,
    key: Option<String>,
    page: Option<u64>,
) -> Result<TournamentView, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.view(&actor, id, key.as_deref(), page).await?)
}

#[server(endpoint = "tournaments/list", input = GetUrl)]
pub async fn list_tournaments(page: Option<u64>) -> Result<Listing<Tournament>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.list(&actor, page).await?)
}

#[server(endpoint = "tournaments/enter")]
pub async fn enter_tournament(
    id: TournamentId,
    key: Option<String>,
    bot: BotId,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.enter(&actor, id, key.as_deref(), bot).await?)
}

#[server(endpoint = "tournaments/leave")]
pub async fn leave_tournament(id: TournamentId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.leave(&actor, id).await?)
}

#[server(endpoint = "tournaments/start")]
pub async fn start_tournament(id: TournamentId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.start(&actor, id).await?)
}

#[server(endpoint = "tournaments/remove")]
pub async fn remove_entrant(id: TournamentId, entrant: EntrantId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.remove_entrant(&actor, id, entrant).await?)
}

#[server(endpoint = "tournaments/delete")]
pub async fn delete_tournament(
    id: TournamentId,
    #[server(default)] games: bool,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.delete(&actor, id, games).await?)
}
