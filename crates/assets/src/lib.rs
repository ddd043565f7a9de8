//! Serves all that a browser downloads: the two WebAssembly bundles, the TypeScript glue, the styles
//! and the icons. They are all in one folder, so they refer to each other by their plain names.

#[cfg_attr(feature = "from-disk", path = "from_disk.rs")]
#[cfg_attr(not(feature = "from-disk"), path = "embedded.rs")]
mod source;

use axum::Router;

/// The address of an asset, such as `style.css`.
pub fn url(file: &str) -> String {
    format!("/assets/{}/{file}", source::FOLDER)
}

/// The name of the assets' route, for logs and metrics. axum gives none for a nested service.
pub fn route_of(path: &str) -> Option<&'static str> {
    path.starts_with("/assets/").then_some("/assets/{folder}/{file}")
}

pub fn router() -> Router {
    let this_build = format!("/{}", source::FOLDER);
    // A page from before an upgrade asks in another folder, and must not get the site's HTML.
    let folders = Router::new()
        .nest_service(&this_build, source::service())
        .fallback(axum::http::StatusCode::NOT_FOUND);
    Router::new().nest_service("/assets", folders)
}
