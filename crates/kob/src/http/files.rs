//! The uploads and downloads of the API, which server functions cannot be.

use axum::{
    Extension, Json, Router,
    body::Body,
    extract::{FromRequestParts, Query, rejection::QueryRejection},
    http::{HeaderMap, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get, post},
};
use king_of_bots::{http::RequestContext, ui::preview_png};
use kob_protocol::{
    ApiError, AssignmentId, ClassId, ErrorCode, GameId, TournamentId, UploadedModule, UserId,
};
use kob_server::{
    access::policy,
    accounts::Picture,
    common::{SheetFormat, internal},
};
use serde::{Deserialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::{
    bodies,
    error::{HttpError, HttpResult},
};

type Handler = fn() -> MethodRouter;

pub static ENDPOINTS: [(&str, Method, Handler); 12] = [
    ("/api/account/avatar", Method::GET, || get(avatar)),
    ("/api/account/avatar", Method::POST, || post(upload_avatar)),
    ("/api/account/export", Method::GET, || get(export)),
    ("/api/assignments/marks", Method::GET, || get(marks)),
    ("/api/bots/module", Method::GET, || get(module)),
    ("/api/bots/module", Method::POST, || post(upload_module)),
    ("/api/classes/gradebook", Method::GET, || get(gradebook)),
    ("/api/classes/read_xlsx", Method::POST, || post(read_xlsx)),
    ("/api/games/download", Method::GET, || get(record)),
    ("/api/games/picture", Method::GET, || get(picture)),
    ("/api/tournaments/code", Method::GET, || get(code)),
    ("/api/tournaments/csv", Method::GET, || get(standings)),
];

pub fn router() -> Router {
    let router = ENDPOINTS
        .iter()
        .fold(Router::new(), |router, (path, _, handler)| router.route(path, handler()));
    router.method_not_allowed_fallback(async || HttpError::from(ErrorCode::WrongMethod))
}

/// The query's `id` and, for a table, its `format`.
#[derive(Deserialize)]
struct IdQuery<T> {
    id: T,
    #[serde(default)]
    format: SheetFormat,
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for IdQuery<T> {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> HttpResult<Self> {
        let query = Query::try_from_uri(&parts.uri);
        Ok(query.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?.0)
    }
}

fn attachment(name: String, kind: &str, body: impl Into<Body>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], body.into())
        .into_response()
}

fn spreadsheet(name: &str, format: SheetFormat, file: Vec<u8>) -> Response {
    let (extension, kind) = match format {
        SheetFormat::Csv => ("csv", "text/csv; charset=utf-8"),
        SheetFormat::Xlsx => {
            ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        }
    };
    attachment(format!("{name}.{extension}"), kind, file)
}

async fn record(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, .. }: IdQuery<GameId>,
) -> HttpResult<Response> {
    let game = app.games.get(&actor, id).await?;
    let json = serde_json::to_vec(&game.record).map_err(internal)?;
    Ok(attachment(format!("kob-game-{id}.json"), "application/json", json))
}

async fn picture(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, .. }: IdQuery<GameId>,
) -> HttpResult<Response> {
    let png = preview_png(&app.games.get(&actor, id).await?.record).map_err(internal)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png).into_response())
}

async fn export(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
) -> HttpResult<Response> {
    let archive = Body::from_stream(app.exports.export(&actor).await?);
    Ok(attachment("kob-my-data.zip".to_owned(), "application/zip", archive))
}

async fn standings(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, format }: IdQuery<TournamentId>,
) -> HttpResult<Response> {
    let file = app.tournaments.standings_file(&actor, id, format).await?;
    Ok(spreadsheet(&format!("kob-tournament-{id}"), format, file))
}

async fn marks(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, format }: IdQuery<AssignmentId>,
) -> HttpResult<Response> {
    let file = app.classes.marks_file(&actor, id, format).await?;
    Ok(spreadsheet(&format!("kob-assignment-{id}"), format, file))
}

async fn gradebook(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, format }: IdQuery<ClassId>,
) -> HttpResult<Response> {
    let file = app.classes.gradebook_file(&actor, id, format).await?;
    Ok(spreadsheet(&format!("kob-class-{id}"), format, file))
}

/// The body is the file itself.
async fn read_xlsx(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, .. }: IdQuery<ClassId>,
    body: Body,
) -> HttpResult<Json<String>> {
    let user = policy::fully_signed_in(&actor)?.id;
    let file = bodies::read_roster(body, user, app.live.timings().body_wait).await?;
    Ok(Json(app.classes.read_workbook(&actor, id, file.bytes.to_vec()).await?))
}

async fn code(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, .. }: IdQuery<TournamentId>,
) -> HttpResult<Response> {
    let archive = Body::from_stream(app.tournaments.entrants_code(&actor, id).await?);
    Ok(attachment(format!("kob-tournament-{id}-code.zip"), "application/zip", archive))
}

#[derive(Deserialize)]
struct ModuleQuery {
    code: String,
}

async fn module(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    query: Result<Query<ModuleQuery>, QueryRejection>,
) -> HttpResult<Response> {
    let query = query.map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause))?;
    let module = app.bots.module(&actor, &query.code).await?;
    Ok(attachment("bot.wasm".to_owned(), "application/wasm", module))
}

/// The body is the file itself.
async fn upload_module(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    body: Body,
) -> HttpResult<Json<UploadedModule>> {
    let user = policy::signed_in(&actor)?.id;
    let file = bodies::read_module(body, user, app.live.timings().body_wait).await?;
    Ok(Json(UploadedModule { code: app.bots.upload_module(&actor, &file.bytes).await? }))
}

/// Its address stays when it changes, so a browser asks each time whether it has.
async fn avatar(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    IdQuery { id, .. }: IdQuery<Option<UserId>>,
    request: HeaderMap,
) -> HttpResult<Response> {
    let (kind, bytes) = match app.avatars.get(&actor, id).await? {
        Picture::Png(png) => ("image/png", png),
        Picture::Svg(svg) => ("image/svg+xml", svg.into_bytes()),
    };
    let tag = format!("\"{}\"", hex::encode(&Sha256::digest(&bytes)[..8]));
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
async fn upload_avatar(
    Extension(RequestContext { app, actor, .. }): Extension<RequestContext>,
    body: Body,
) -> HttpResult<Json<()>> {
    // Before the body is read, so that a guest cannot make the server hold one.
    let user = policy::fully_signed_in(&actor)?.id;
    let file = bodies::read_picture(body, user, app.live.timings().body_wait).await?;
    Ok(Json(app.avatars.set(&actor, &file.bytes).await?))
}
