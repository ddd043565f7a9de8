//! The router: pages, the API, the socket and the assets.

mod api;
mod assets;
mod files;
mod manifest;
mod observe;
mod origins;
mod peer;
mod policy;
mod socket;

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use axum::{
    Json, Router,
    body::to_bytes,
    extract::{ConnectInfo, Request, State},
    http::{HeaderValue, StatusCode, header, request::Parts},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{any, get},
    serve::ListenerExt,
};
use leptos::{
    config::LeptosOptions, nonce::use_nonce, prelude::with_context,
    server_fn::axum::server_fn_paths,
};
use leptos_axum::{LeptosRoutes, generate_route_list_with_exclusions, render_app_async};
use tokio::net::TcpListener;
use tower_http::set_header::SetResponseHeaderLayer;

pub use self::{api::endpoints, observe::serve_metrics, peer::Peer};
use super::{Call, Reply, Site, internal};
use crate::{protocol::ApiError, ui};

/// Once `stop` has finished, it answers the requests that it has, and returns.
pub async fn serve(
    site: Arc<Site>,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> anyhow::Result<()> {
    // Without this, each small write of a page or a turn waits 40 ms for the last one's receipt.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let service = router(site)?.into_make_service_with_connect_info::<SocketAddr>();
    Ok(axum::serve(listener, service).with_graceful_shutdown(stop).await?)
}

fn router(site: Arc<Site>) -> anyhow::Result<Router> {
    let header =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    let identify = middleware::from_fn_with_state(site.clone(), identify);
    let api =
        origins::guard(api::router().layer(identify.clone()), &site.settings.allowed_origins)?;
    let personal = pages(site.settings.reload, site.settings.public)
        .route("/ws", any(socket::upgrade))
        .layer(identify);
    // A worker takes its policy from its own script's response.
    let policy = HeaderValue::try_from(policy::for_files())?;
    Ok(Router::new()
        .route("/", get(Redirect::temporary("/play")))
        .route("/bots/new", get(Redirect::temporary("/bots/new/edit")))
        .route("/learn", get(Redirect::temporary("/bots/new/edit?lesson=1")))
        .route("/manifest.webmanifest", get(manifest::serve))
        .route("/assets/{folder}/{file}", get(assets::serve))
        .route("/healthz", get(move |site| observe::health(site, started)))
        .with_state(site.clone())
        .merge(api)
        .merge(personal)
        .layer(SetResponseHeaderLayer::if_not_present(header::CONTENT_SECURITY_POLICY, policy))
        .layer(header(header::CACHE_CONTROL, "no-store"))
        .layer(header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(SetResponseHeaderLayer::overriding(header::X_FRAME_OPTIONS, policy::frame_options))
        .layer(header(header::REFERRER_POLICY, "same-origin"))
        .layer(middleware::from_fn_with_state(site, observe::record)))
}

fn pages(reload: bool, is_public: bool) -> Router {
    let options = LeptosOptions::builder().output_name("browser").build();
    let shell = move || {
        let nonce = use_nonce().map(|nonce| nonce.to_string()).unwrap_or_default();
        let is_embed = with_context(|asked: &Parts| ui::embedded_game(asked.uri.path()).is_some());
        let policy = policy::for_a_page(&nonce, is_public && is_embed == Some(true));
        Call::set_header(header::CONTENT_SECURITY_POLICY, &policy);
        ui::shell(assets::url, nonce, reload)
    };
    // Left to itself, Leptos would route the server functions past the layer in `api`.
    let endpoints = server_fn_paths().map(|(path, _)| path.to_owned()).collect();
    let routes = generate_route_list_with_exclusions(ui::App, Some(endpoints));
    Router::new()
        .leptos_routes(&options, routes, shell)
        .fallback(render_app_async(shell))
        .with_state(options)
        .layer(middleware::from_fn(see_through))
}

/// Finishes a request even if its client has gone. Leptos frees what a request used only after its
/// last byte, and if it is dropped sooner it leaks that or panics.
async fn see_through(request: Request, next: Next) -> Reply<Response> {
    let whole = tokio::spawn(async {
        let (head, body) = next.run(request).await.into_parts();
        let body = to_bytes(body, usize::MAX).await.map_err(internal)?;
        Ok(Response::from_parts(head, body.into()))
    });
    whole.await.map_err(internal)?
}

async fn identify(
    State(site): State<Arc<Site>>,
    ConnectInfo(connection): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Reply<Response> {
    let peer = Peer::of(connection, request.headers(), &site.settings.trusted_proxies);
    let call = Call::identify(site, peer, request.headers()).await?;
    request.extensions_mut().insert(call);
    Ok(next.run(request).await)
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.code.status()).unwrap_or(StatusCode::BAD_REQUEST);
        let wait = self.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status, wait, Json(self)).into_response()
    }
}
