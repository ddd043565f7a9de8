use kob_protocol::{
    ApiError, BotId, Listing, ManagedUser, NewPassword, Overview, RegistrationMode, UserId,
};
use leptos::{server, server_fn::codec::GetUrl};

#[cfg(feature = "ssr")]
use crate::http;

#[server(endpoint = "admin/overview", input = GetUrl)]
pub async fn get_overview() -> Result<Overview, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.overview(&actor).await?)
}

#[server(endpoint = "admin/users", input = GetUrl)]
pub async fn list_users(
    #[server(default)] search: String,
    page: Option<u64>,
) -> Result<Listing<ManagedUser>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.users(&actor, &search, page).await?)
}

#[server(endpoint = "admin/registration")]
pub async fn set_registration(
    mode: RegistrationMode,
    #[server(default)] invite_code: String,
) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.registration.set(&actor, mode, &invite_code).await?)
}

#[server(endpoint = "admin/reset_password")]
pub async fn reset_password(id: UserId) -> Result<NewPassword, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.reset_password(&actor, id).await?)
}

#[server(endpoint = "admin/ban")]
pub async fn ban(id: UserId, banned: bool) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.set_banned(&actor, id, banned).await?)
}

#[server(endpoint = "admin/teacher")]
pub async fn set_teacher(id: UserId, teacher: bool) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.set_teacher(&actor, id, teacher).await?)
}

#[server(endpoint = "admin/clear_nickname")]
pub async fn clear_nickname(id: UserId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.clear_nickname(&actor, id).await?)
}

#[server(endpoint = "admin/clear_avatar")]
pub async fn clear_avatar(id: UserId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.clear_avatar(&actor, id).await?)
}

#[server(endpoint = "admin/pause_bot")]
pub async fn pause_bot(id: BotId, paused: bool) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.admin.set_paused(&actor, id, paused).await?)
}
