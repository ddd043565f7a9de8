#![allow(clippy::too_many_arguments, reason = "each is a field of a form")]

use kob_protocol::{
    AllowedBots, ApiError, BotId, ClassId, EntrantId, Format, Listing, MatchGame, SeedSource,
    ShowMove, ShowState, Tournament, TournamentId, TournamentView, UserId,
};
use kob_rules::WallCount;
use leptos::{server, server_fn::codec::GetUrl};

use super::OptionalField;
#[cfg(feature = "ssr")]
use {
    crate::http,
    kob_server::competition::{Seeding, TournamentEdit, TournamentForm, TournamentQuery},
};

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
    #[server(default)] description: String,
    #[server(default)] walls: WallCount,
    rounds: Option<i32>,
    #[server(default)] private: bool,
    #[server(default)] holds_results: bool,
    #[server(default)] allows: AllowedBots,
) -> Result<Tournament, ApiError> {
    let (app, actor) = http::caller()?;
    let form = TournamentForm {
        name,
        deadline,
        games_per_pairing,
        format,
        house,
        collects_code,
        allows,
        class,
        description,
        walls,
        swiss_rounds: rounds,
        is_private: private,
        holds_results,
    };
    Ok(app.tournaments.create(&actor, form).await?)
}

/// What is left out stays as it is.
#[server(endpoint = "tournaments/update")]
pub async fn update_tournament(
    id: TournamentId,
    name: Option<String>,
    deadline: Option<String>,
    #[server(default)] description: OptionalField,
    walls: Option<WallCount>,
    private: Option<bool>,
    holds_results: Option<bool>,
) -> Result<Tournament, ApiError> {
    let (app, actor) = http::caller()?;
    let edit = TournamentEdit {
        name,
        description: description.0,
        deadline,
        walls,
        is_private: private,
        holds_results,
    };
    Ok(app.tournaments.update(&actor, id, edit).await?)
}

/// `page` is the crosstable's, and `round` is that of a Swiss.
#[server(endpoint = "tournaments/get", input = GetUrl)]
pub async fn get_tournament(
    id: TournamentId,
    key: Option<String>,
    page: Option<u64>,
    round: Option<i32>,
) -> Result<TournamentView, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.view(&actor, id, TournamentQuery { key, page, round }).await?)
}

#[server(endpoint = "tournaments/games", input = GetUrl)]
pub async fn match_games(
    id: TournamentId,
    first: EntrantId,
    second: EntrantId,
) -> Result<Vec<MatchGame>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.games(&actor, id, [first, second]).await?)
}

#[server(endpoint = "tournaments/entered", input = GetUrl)]
pub async fn tournaments_entered(bot: BotId) -> Result<Vec<Tournament>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.entered_by(&actor, bot).await?)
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

#[server(endpoint = "tournaments/reopen")]
pub async fn reopen_tournament(id: TournamentId, deadline: String) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.reopen(&actor, id, &deadline).await?)
}

#[server(endpoint = "tournaments/seed")]
pub async fn seed_tournament(
    id: TournamentId,
    by: SeedSource,
    source: Option<i64>,
    #[server(default)] order: String,
    top: Option<i32>,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.seed(&actor, id, Seeding { by, source, order, top }).await?)
}

#[server(endpoint = "tournaments/add_organiser")]
pub async fn add_co_organiser(id: TournamentId, username: String) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.add_co_organiser(&actor, id, &username).await?)
}

#[server(endpoint = "tournaments/remove_organiser")]
pub async fn remove_co_organiser(id: TournamentId, user: UserId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.remove_co_organiser(&actor, id, user).await?)
}

/// `through` is a match's number. Without it, everything is revealed.
#[server(endpoint = "tournaments/reveal")]
pub async fn reveal_results(id: TournamentId, through: Option<i32>) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.reveal(&actor, id, through).await?)
}

#[server(endpoint = "tournaments/show", input = GetUrl)]
pub async fn get_show(id: TournamentId, key: Option<String>) -> Result<ShowState, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.show(&actor, id, key.as_deref()).await?)
}

#[server(endpoint = "tournaments/move_show")]
pub async fn move_show(id: TournamentId, step: i32, to: ShowMove) -> Result<ShowState, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.tournaments.move_show(&actor, id, step, to).await?)
}
