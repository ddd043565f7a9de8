use kob_protocol::{ApiError, ChallengeId, RegistrationMode, Session, User};
use leptos::{server, server_fn::codec::GetUrl};

use super::OptionalField;
#[cfg(feature = "ssr")]
use {
    crate::http::{self, cookies, response::redirect_a_form_to},
    kob_server::{access::policy, accounts::RegistrationForm},
};

#[server(endpoint = "account/register")]
pub async fn register(
    username: String,
    password: String,
    #[server(default)] confirm: OptionalField,
    #[server(default)] invite: String,
    next: Option<String>,
) -> Result<Session, ApiError> {
    let (app, actor) = http::caller()?;
    let form = RegistrationForm { username, password, confirm: confirm.0, invite_code: invite };
    let session = app.accounts.register(&actor, form).await?;
    cookies::start_session(&session.token)?;
    redirect_a_form_to(super::destination(next.as_deref()));
    Ok(session)
}

#[server(endpoint = "account/login")]
pub async fn login(
    username: String,
    password: String,
    next: Option<String>,
) -> Result<Session, ApiError> {
    let (app, actor) = http::caller()?;
    let session = app.accounts.sign_in(&actor, &username, password).await?;
    cookies::start_session(&session.token)?;
    redirect_a_form_to(super::destination(next.as_deref()));
    Ok(session)
}

#[server(endpoint = "account/logout")]
pub async fn logout() -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    // The cookie goes first, so that a shared computer is signed out even if the disk is full.
    cookies::end_session()?;
    app.sessions.sign_out(&actor).await?;
    redirect_a_form_to("/play");
    Ok(())
}

#[server(endpoint = "account/me", input = GetUrl)]
pub async fn me() -> Result<User, ApiError> {
    let (_, actor) = http::caller()?;
    Ok(policy::signed_in(&actor)?.clone())
}

#[server(endpoint = "account/guest")]
pub async fn admit_guest(challenge: ChallengeId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    if let Some(token) = app.accounts.admit_guest(&actor, &challenge).await? {
        cookies::remember_guest(&token)?;
    }
    Ok(())
}

/// What is left out stays as it is.
#[server(endpoint = "account/update")]
pub async fn update_account(
    #[server(default)] nickname: OptionalField,
    language: Option<String>,
) -> Result<User, ApiError> {
    let (app, actor) = http::caller()?;
    let user = app.accounts.update(&actor, nickname.0, language).await?;
    redirect_a_form_to("/settings");
    Ok(user)
}

#[server(endpoint = "account/password")]
pub async fn change_password(
    password: String,
    new_password: String,
    #[server(default)] confirm: OptionalField,
) -> Result<Session, ApiError> {
    let (app, actor) = http::caller()?;
    let session = app.accounts.change_password(&actor, password, new_password, confirm.0).await?;
    cookies::start_session(&session.token)?;
    redirect_a_form_to("/settings");
    Ok(session)
}

#[server(endpoint = "account/remove_avatar")]
pub async fn remove_avatar() -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.avatars.remove(&actor).await?)
}

#[server(endpoint = "account/registration", input = GetUrl)]
pub async fn get_registration_mode() -> Result<RegistrationMode, ApiError> {
    let (app, _) = http::caller()?;
    Ok(app.registration.mode().await?)
}

#[server(endpoint = "account/delete")]
pub async fn delete_account(password: String) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    app.accounts.delete(&actor, password).await?;
    cookies::end_session()?;
    redirect_a_form_to("/play");
    Ok(())
}
