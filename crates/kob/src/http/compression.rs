//! Compresses pages and the API's replies. The assets are compressed already, by the build.
//!
//! The size of a compressed reply tells how much of a caller's text also appears elsewhere in it. That
//! lets someone who sees only sizes guess a secret piece by piece. So nothing that may hold a secret is
//! compressed, and nor is a reply to a request that another site has caused.

use axum::{Router, extract::Request, http::header, middleware::map_request};
use tower_http::compression::{
    CompressionLayer, CompressionLevel, DefaultPredicate, Predicate, predicate::SizeAbove,
};

/// They may hold an invite code, a token, a new password, or the key of a class, a tournament, a challenge or
/// a user's drafts.
const WITH_SECRETS: [&str; 14] = [
    "/admin",
    "/api/account/",
    "/api/admin/",
    "/api/assignments/",
    "/api/classes/",
    "/api/tokens/",
    "/api/tournaments/",
    "/api/workshop/",
    "/assignments/",
    "/challenge/",
    "/classes",
    "/players/",
    "/settings",
    "/tournaments",
];

/// A smaller reply fits in one packet anyway.
const SMALLEST_BYTES: u64 = 1024;

pub fn compress(router: Router) -> Router {
    let is_worth_it = DefaultPredicate::new().and(SizeAbove::new(SMALLEST_BYTES));
    let compression =
        CompressionLayer::new().quality(CompressionLevel::Precise(4)).compress_when(is_worth_it);
    router.layer(compression).layer(map_request(decline_unless_safe))
}

async fn decline_unless_safe(mut request: Request) -> Request {
    let site = request.headers().get("sec-fetch-site");
    let is_from_elsewhere = site.is_some_and(|site| site != "same-origin" && site != "none");
    let path = request.uri().path();
    // A guest's workshop, which is the first lesson, has no key of its own.
    let may_be_a_user = [header::COOKIE, header::AUTHORIZATION]
        .iter()
        .any(|name| request.headers().contains_key(name));
    let has_a_draft_key = may_be_a_user && path.ends_with("/edit");
    if is_from_elsewhere
        || has_a_draft_key
        || WITH_SECRETS.iter().any(|start| path.starts_with(start))
    {
        request.headers_mut().remove(header::ACCEPT_ENCODING);
    }
    request
}
