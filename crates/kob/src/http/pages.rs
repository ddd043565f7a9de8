//! The routes that Leptos renders.

use axum::{
    Router,
    http::{header, request::Parts},
    middleware::from_fn,
};
use king_of_bots::{http::response::set_header, ui};
use kob_server::access::Visibility;
use leptos::{
    config::LeptosOptions, nonce::use_nonce, prelude::with_context,
    server_fn::axum::server_fn_paths,
};
use leptos_axum::{LeptosRoutes, generate_route_list_with_exclusions, render_app_async};

use super::{content_security, replies::run_to_completion};

pub fn router(reload: bool, visibility: Visibility) -> Router {
    let options = LeptosOptions::builder().output_name("browser").build();
    let shell = move || {
        let nonce = use_nonce().map(|nonce| nonce.to_string()).unwrap_or_default();
        let may_be_framed = visibility == Visibility::Public && is_an_embedded_game();
        let policy = content_security::for_a_page(&nonce, may_be_framed);
        set_header(header::CONTENT_SECURITY_POLICY, &policy);
        ui::shell(kob_assets::url, nonce, reload)
    };
    // Left to itself, Leptos would route the server functions past the layer in `api`.
    let endpoints = server_fn_paths().map(|(path, _)| path.to_owned()).collect();
    let routes = generate_route_list_with_exclusions(ui::App, Some(endpoints));
    Router::new()
        .leptos_routes(&options, routes, shell)
        .fallback(render_app_async(shell))
        .with_state(options)
        .layer(from_fn(run_to_completion))
}

fn is_an_embedded_game() -> bool {
    with_context(|request: &Parts| ui::embedded_game(request.uri.path())).flatten().is_some()
}
