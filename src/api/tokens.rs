use kob_protocol::{ApiError, NewToken, PersonalToken, TokenId, TokenScope};
use leptos::{server, server_fn::codec::GetUrl};

#[cfg(feature = "ssr")]
use crate::http;

#[server(endpoint = "tokens/create")]
pub async fn create_token(
    name: String,
    #[server(default)] scope: TokenScope,
) -> Result<NewToken, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.personal_tokens.create(&actor, &name, scope).await?)
}

#[server(endpoint = "tokens/list", input = GetUrl)]
pub async fn list_tokens() -> Result<Vec<PersonalToken>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.personal_tokens.list(&actor).await?)
}

#[server(endpoint = "tokens/revoke")]
pub async fn revoke_token(id: TokenId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.personal_tokens.revoke(&actor, id).await?)
}
