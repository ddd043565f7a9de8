use leptos::{server, server_fn::codec::GetUrl};
use serde::{Deserialize, Serialize};

use crate::protocol::{ApiError, ChallengeId, Listing, RankedPlayer, Session, User};

/// A password typed again. A plain `Option` would take an empty field for one that was left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Repeated(Option<String>);

impl From<String> for Repeated {
    fn from(text: String) -> Self {
        Self(Some(text))
    }
}

#[server(endpoint = "account/register")]
pub async fn register(
    username: String,
    password: String,
    #[server(default)] confirm: Repeated,
    next: Option<String>,
) -> Result<Session, ApiError> {
    let call = crate::server::Call::current()?;
    let session = call.register(&username, password, confirm.0).await?;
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
    crate::server::Call::current()?.admit_guest(&challenge)
}

#[server(endpoint = "rankings/players", input = GetUrl)]
pub async fn player_rankings(page: Option<u64>) -> Result<Listing<RankedPlayer>, ApiError> {
    crate::server::Call::current()?.player_rankings(page).await
}
