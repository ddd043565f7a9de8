use leptos::{server, server_fn::codec::GetUrl};
use serde::{Deserialize, Serialize};

use crate::protocol::{ApiError, ChallengeId, RegistrationMode, Session, User};

/// A plain `Option` would take an empty field for one that was left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct OptionalField(Option<String>);

impl From<String> for OptionalField {
    fn from(text: String) -> Self {
        Self(Some(text))
    }
}

#[server(endpoint = "account/register")]
pub async fn register(
    username: String,
    password: String,
    #[server(default)] confirm: OptionalField,
    #[server(default)] invite: String,
    next: Option<String>,
) -> Result<Session, ApiError> {
    let call = crate::server::Call::current()?;
    let session = call.register(&username, password, confirm.0, &invite).await?;
    call.after_form(super::destination(next.as_deref()));
    Ok(session)
}

#[server(endpoint = "account/login")]
pub async fn login(
    username: String,
    password: String,
    next: Option<String>,
) -> Result<Session, ApiError> {
    let call = crate::server::Call::current()?;
    let session = call.login(&username, password).await?;
    call.after_form(super::destination(next.as_deref()));
    Ok(session)
}

#[server(endpoint = "account/logout")]
pub async fn logout() -> Result<(), ApiError> {
    let call = crate::server::Call::current()?;
    call.after_form("/play");
    call.logout()
}

#[server(endpoint = "account/me", input = GetUrl)]
pub async fn me() -> Result<User, ApiError> {
    crate::server::Call::current()?.me()
}

#[server(endpoint = "account/guest")]
pub async fn admit_guest(challenge: ChallengeId) -> Result<(), ApiError> {
    crate::server::Call::current()?.admit_guest(&challenge).await
}

/// What is left out stays as it is.
#[server(endpoint = "account/update")]
pub async fn update_account(
    #[server(default)] nickname: OptionalField,
    language: Option<String>,
) -> Result<User, ApiError> {
    let call = crate::server::Call::current()?;
    let user = call.update_account(nickname.0, language).await?;
    call.after_form("/settings");
    Ok(user)
}

#[server(endpoint = "account/password")]
pub async fn change_password(
    password: String,
    new_password: String,
    #[server(default)] confirm: OptionalField,
) -> Result<Session, ApiError> {
    let call = crate::server::Call::current()?;
    let session = call.change_password(password, new_password, confirm.0).await?;
    call.after_form("/settings");
    Ok(session)
}

#[server(endpoint = "account/remove_avatar")]
pub async fn remove_avatar() -> Result<(), ApiError> {
    crate::server::Call::current()?.remove_avatar().await
}

#[server(endpoint = "account/registration", input = GetUrl)]
pub async fn get_registration_mode() -> Result<RegistrationMode, ApiError> {
    crate::server::Call::current()?.registration_mode().await
}

#[server(endpoint = "account/delete")]
pub async fn delete_account(password: String) -> Result<(), ApiError> {
    let call = crate::server::Call::current()?;
    call.delete_account(password).await?;
    call.after_form("/play");
    Ok(())
}
