//! The router: pages, the API, the socket and the assets.

mod api;
mod assets;
mod files;
mod socket;

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{any, get},
    serve::ListenerExt,
};
use leptos::{config::LeptosOptions, server_fn::axum::server_fn_paths};
use leptos_axum::{LeptosRoutes, generate_route_list_with_exclusions, render_app_async};
use tokio::net::TcpListener;
use tower_http::set_header::SetResponseHeaderLayer;

use super::{Call, Reply, Site};
use crate::{protocol::ApiError, ui};

pub async fn serve(site: Arc<Site>, listener: TcpListener) -> std::io::Result<()> {
    // Without this, each small write of a page or a turn waits 40 ms for the last one's receipt.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    axum::serve(listener, router(site)).await
}

fn router(site: Arc<Site>) -> Router {
    let header =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    let personal = pages(site.settings.reload)
        .route("/ws", any(socket::upgrade))
        .merge(api::router())
        .layer(middleware::from_fn_with_state(site.clone(), identify));
    Router::new()
        .route("/", get(Redirect::temporary("/play")))
        .route("/bots/new", get(Redirect::temporary("/bots/new/edit")))
        .route("/assets/{name}", get(assets::serve))
        .route("/healthz", get(move |site| health(site, started)))
        .with_state(site)
        .merge(personal)
        .layer(header(header::CACHE_CONTROL, "no-store"))
        .layer(header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(header(header::X_FRAME_OPTIONS, "DENY"))
        .layer(header(header::REFERRER_POLICY, "same-origin"))
}

fn pages(reload: bool) -> Router {
    let options = LeptosOptions::builder().output_name("browser").build();
    let shell = move || ui::shell(assets::url, reload);
    // Left to itself, Leptos would route the server functions past the layer in `api`.
    let endpoints = server_fn_paths().map(|(path, _)| path.to_owned()).collect();
    let routes = generate_route_list_with_exclusions(ui::App, Some(endpoints));
    Router::new()
        .leptos_routes(&options, routes, shell)
        .fallback(render_app_async(shell))
        .with_state(options)
}

async fn identify(
    State(site): State<Arc<Site>>,
    mut request: Request,
    next: Next,
) -> Reply<Response> {
    let call = Call::identify(site, request.headers()).await?;
    request.extensions_mut().insert(call);
    Ok(next.run(request).await)
}

/// The start time lets a page under `scripts/dev` see that the server is a new one.
async fn health(State(site): State<Arc<Site>>, started: u128) -> Reply<String> {
    site.store.ping().await?;
    Ok(format!("ok, started at {started}\n"))
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.code.status()).unwrap_or(StatusCode::BAD_REQUEST);
        (status, Json(self)).into_response()
    }
}
