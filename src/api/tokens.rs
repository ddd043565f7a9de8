use leptos::{server, server_fn::codec::GetUrl};

use crate::protocol::{ApiError, NewToken, PersonalToken, TokenId};

#[server(endpoint = "tokens/create")]
pub async fn create_token(name: String) -> Result<NewToken, ApiError> {
    crate::server::Call::current()?.create_token(&name).await
}

#[server(endpoint = "tokens/list", input = GetUrl)]
pub async fn list_tokens() -> Result<Vec<PersonalToken>, ApiError> {
    crate::server::Call::current()?.tokens().await
}

#[server(endpoint = "tokens/revoke")]
pub async fn revoke_token(id: TokenId) -> Result<(), ApiError> {
    crate::server::Call::current()?.revoke_token(id).await
}
