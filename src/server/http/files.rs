//! The uploads and downloads of the API, which server functions cannot be.

use axum::{
    Extension, Json, Router,
    body::{Body, to_bytes},
    extract::{FromRequestParts, Query},
    http::{HeaderMap, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get, post},
};
use serde::{Deserialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{
    protocol::{AVATAR_BYTES, ApiError, ErrorCode, GameId, TournamentId, UserId},
    server::{Call, Reply, avatars::Picture, hex, internal},
};

type Handler = fn() -> MethodRouter;

pub static ENDPOINTS: [(&str, Method, Handler); 6] = [
    ("/api/account/avatar", Method::GET, || get(avatar)),
    ("/api/account/avatar", Method::POST, || post(upload_avatar)),
    ("/api/account/export", Method::GET, || get(export)),
    ("/api/games/download", Method::GET, || get(record)),
    ("/api/tournaments/code", Method::GET, || get(code)),
    ("/api/tournaments/csv", Method::GET, || get(standings)),
];

pub fn router() -> Router {
    let router = ENDPOINTS
        .iter()
        .fold(Router::new(), |router, (path, _, handler)| router.route(path, handler()));
    router.method_not_allowed_fallback(async || ApiError::from(ErrorCode::WrongMethod))
}

/// The query's `id`.
#[derive(Deserialize)]
struct Which<T> {
    id: T,
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Which<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let query = Query::try_from_uri(&parts.uri);
        Ok(query.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?.0)
    }
}

fn attachment(name: String, kind: &str, bytes: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], bytes)
        .into_response()
}

async fn record(Extension(call): Extension<Call>, Which { id }: Which<GameId>) -> Reply<Response> {
    let json = serde_json::to_vec(&call.game(id).await?.record).map_err(internal)?;
    Ok(attachment(format!("kob-game-{id}.json"), "application/json", json))
}

async fn export(Extension(call): Extension<Call>) -> Reply<Response> {
    Ok(attachment("kob-my-data.zip".to_owned(), "application/zip", call.export().await?))
}

async fn standings(
    Extension(call): Extension<Call>,
    Which { id }: Which<TournamentId>,
) -> Reply<Response> {
    let file = call.standings_csv(id).await?;
    Ok(attachment(format!("kob-tournament-{id}.csv"), "text/csv; charset=utf-8", file))
}

async fn code(
    Extension(call): Extension<Call>,
    Which { id }: Which<TournamentId>,
) -> Reply<Response> {
    Ok(attachment(
        format!("kob-tournament-{id}-code.zip"),
        "application/zip",
        call.entrants_code(id).await?,
    ))
}

/// Its address stays when it changes, so a browser asks each time whether it has.
async fn avatar(
    Extension(call): Extension<Call>,
    Which { id }: Which<Option<UserId>>,
    request: HeaderMap,
) -> Reply<Response> {
    let (kind, bytes) = match call.avatar(id).await? {
        Picture::Png(png) => ("image/png", png),
        Picture::Svg(svg) => ("image/svg+xml", svg.into_bytes()),
    };
    let tag = format!("\"{}\"", hex(&Sha256::digest(&bytes)[..8]));
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "private, no-cache"),
        (header::ETAG, &tag),
    ];
    Ok(match request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag) {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, bytes).into_response(),
    })
}

/// The body is the file itself.
async fn upload_avatar(Extension(call): Extension<Call>, body: Body) -> Reply<Json<()>> {
    call.signed_in()?;
    let file = to_bytes(body, AVATAR_BYTES).await.map_err(|_| ErrorCode::ImageTooLarge)?;
    call.set_avatar(file).await.map(Json)
}
