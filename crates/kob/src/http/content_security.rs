//! The content security policy: what a page may load, and who may frame it.

use axum::{
    http::{HeaderValue, header},
    response::Response,
};

const NO_FRAMES: &str = "; frame-ancestors 'none'";

pub fn for_files() -> String {
    sources("") + NO_FRAMES
}

/// The nonce admits the data that Leptos writes into a page, and CodeMirror's styles.
pub fn for_a_page(nonce: &str, may_be_framed: bool) -> String {
    sources(&format!(" 'nonce-{nonce}'")) + if may_be_framed { "" } else { NO_FRAMES }
}

/// The older header, which says the same as the response's policy.
pub fn frame_options(response: &Response) -> Option<HeaderValue> {
    let policy = response.headers().get(header::CONTENT_SECURITY_POLICY)?;
    policy.as_bytes().ends_with(NO_FRAMES.as_bytes()).then(|| HeaderValue::from_static("DENY"))
}

/// The styles' icons are `data:` pictures.
fn sources(inline: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{inline}; style-src 'self'{inline}; \
         img-src 'self' data:; font-src 'self'; manifest-src 'self'; connect-src 'self'; \
         worker-src 'self'; form-action 'self'; base-uri 'none'"
    )
}
