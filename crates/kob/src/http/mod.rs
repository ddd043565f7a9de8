//! The router: pages, the API, the socket and the assets.

mod api;
mod bodies;
mod bot_socket;
mod compression;
mod connections;
mod content_security;
mod error;
mod files;
mod listener;
mod manifest;
mod metrics;
mod observe;
mod origins;
mod pages;
mod peer;
mod replies;
mod socket;

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    extract::{ConnectInfo, RawQuery, Request, State},
    http::{HeaderName, HeaderValue, header},
    middleware::{Next, from_fn_with_state},
    response::{Redirect, Response},
    routing::{any, get},
};
use ipnet::IpNet;
use king_of_bots::{
    http::{RequestContext, credentials},
    ui::{NEXT_LESSON, lesson_link},
};
use kob_server::App;
use tower_http::set_header::SetResponseHeaderLayer;

pub use self::{
    api::endpoints,
    connections::ConnectionLimiter,
    listener::serve,
    metrics::{Metrics, serve_metrics},
};
use self::{error::HttpResult, peer::Peer};

pub struct HttpSettings {
    /// Sites whose pages may call the API, each as a browser writes its origin.
    pub allowed_origins: Vec<String>,
    pub trusted_proxies: Vec<IpNet>,
    /// Whether pages reload when the server restarts or a style changes, for `scripts/dev`.
    pub reload: bool,
}

pub fn router(app: Arc<App>, settings: HttpSettings, metrics: Metrics) -> anyhow::Result<Router> {
    let trusted_proxies = settings.trusted_proxies.into();
    let identify = from_fn_with_state(Identifier { app: app.clone(), trusted_proxies }, identify);
    let api = origins::guard(api::router().layer(identify.clone()), &settings.allowed_origins)?;
    let pages_and_socket = pages::router(settings.reload, app.visibility)
        .route("/ws", any(socket::upgrade))
        .route("/ws/bot", any(bot_socket::upgrade))
        .layer(identify);
    // A worker takes its policy from its own script's response.
    let policy = HeaderValue::try_from(content_security::for_files())?;

    Ok(Router::new()
        .route("/", get(Redirect::temporary("/play")))
        .route("/bots/new", get(Redirect::temporary("/bots/new/edit")))
        .route("/learn", get(learn))
        .route("/manifest.webmanifest", get(manifest::serve))
        .route("/healthz", observe::health(app))
        .merge(kob_assets::router())
        .merge(compression::compress(api.merge(pages_and_socket)))
        .layer(SetResponseHeaderLayer::if_not_present(
            header::CONTENT_SECURITY_POLICY,
            move |reply: &Response| {
                // A first visit fetches dozens of these, and none can be a document or a worker.
                let is_wasm = reply
                    .headers()
                    .get(header::CONTENT_TYPE)
                    .is_some_and(|kind| kind == "application/wasm");
                (!is_wasm).then(|| policy.clone())
            },
        ))
        .layer(default_header(header::CACHE_CONTROL, "no-store"))
        .layer(default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(SetResponseHeaderLayer::overriding(
            header::X_FRAME_OPTIONS,
            content_security::frame_options,
        ))
        .layer(default_header(header::REFERRER_POLICY, "same-origin"))
        .layer(from_fn_with_state(metrics, observe::log_request)))
}

/// The short address of the lessons. With no number, it leads to the visitor's next one.
async fn learn(RawQuery(query): RawQuery) -> Redirect {
    let mut parameters =
        url::form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes());
    let asked = parameters.find(|(name, _)| name == "lesson");
    Redirect::temporary(&match asked.and_then(|(_, number)| number.parse().ok()) {
        Some(number) => lesson_link(None, number),
        None => NEXT_LESSON.to_owned(),
    })
}

fn default_header(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
}

#[derive(Clone)]
struct Identifier {
    app: Arc<App>,
    trusted_proxies: Arc<[IpNet]>,
}

/// Finds out who is calling, and leaves that in the request for its handler.
async fn identify(
    State(Identifier { app, trusted_proxies }): State<Identifier>,
    ConnectInfo(connection): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> HttpResult<Response> {
    let peer = Peer::of(connection, request.headers(), &trusted_proxies);
    let credentials = credentials(&app, request.headers(), peer.address);
    let actor = app.authenticator.identify(&credentials).await?;
    request.extensions_mut().insert(RequestContext { app, actor, uses_https: peer.uses_https });
    Ok(next.run(request).await)
}
