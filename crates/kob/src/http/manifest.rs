//! What a phone needs to put the site on its home screen.

use axum::{Json, http::header, response::IntoResponse};
use king_of_bots::ui::BAR_COLOUR;
use serde_json::json;

pub async fn serve() -> impl IntoResponse {
    let icons = [192, 512].map(|side| {
        json!({
            "src": kob_assets::url(&format!("icon-{side}.png")),
            "sizes": format!("{side}x{side}"),
            "type": "image/png",
            "purpose": "any maskable",
        })
    });
    let manifest = json!({
        "name": "King of Bots",
        "start_url": "/play",
        "scope": "/",
        "display": "standalone",
        "background_color": BAR_COLOUR,
        "theme_color": BAR_COLOUR,
        "icons": icons,
    });
    ([(header::CONTENT_TYPE, "application/manifest+json")], Json(manifest))
}
