use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{
    ApiError, BotId, Listing, ManagedUser, NewPassword, Overview, RegistrationMode, UserId,
};

#[server(endpoint = "admin/overview", input = GetUrl)]
pub async fn get_overview() -> Result<Overview, ApiError> {
    crate::server::Call::current()?.overview().await
}

#[server(endpoint = "admin/users", input = GetUrl)]
pub async fn list_users(
    #[server(default)] search: String,
    page: Option<u64>,
) -> Result<Listing<ManagedUser>, ApiError> {
    crate::server::Call::current()?.managed_users(&search, page).await
}

#[server(endpoint = "admin/registration")]
pub async fn set_registration(
    mode: RegistrationMode,
    #[server(default)] invite_code: String,
) -> Result<(), ApiError> {
    crate::server::Call::current()?.set_registration(mode, &invite_code).await
}

#[server(endpoint = "admin/reset_password")]
pub async fn reset_password(id: UserId) -> Result<NewPassword, ApiError> {
    crate::server::Call::current()?.reset_password(id).await
}

#[server(endpoint = "admin/ban")]
pub async fn ban(id: UserId, banned: bool) -> Result<(), ApiError> {
    crate::server::Call::current()?.ban(id, banned).await
}

#[server(endpoint = "admin/clear_nickname")]
pub async fn clear_nickname(id: UserId) -> Result<(), ApiError> {
    crate::server::Call::current()?.clear_nickname(id).await
}

#[server(endpoint = "admin/clear_avatar")]
pub async fn clear_avatar(id: UserId) -> Result<(), ApiError> {
    crate::server::Call::current()?.clear_avatar(id).await
}

#[server(endpoint = "admin/pause_bot")]
pub async fn pause_bot(id: BotId, paused: bool) -> Result<(), ApiError> {
    crate::server::Call::current()?.pause_bot(id, paused).await
}
