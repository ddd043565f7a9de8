//! An upgrade signs nobody out.
//!
//! A recorded token expires, so each is given a new expiry and signed again. OpenSSL does the
//! signing, to keep the server's own JWT code out of it.

use std::time::{SystemTime, UNIX_EPOCH};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::Value;

use super::{
    facts::Facts,
    sample::{GAMES_HELD, Sample},
};
use crate::{
    releases::release::Release,
    support::{command::Folder, socket::Socket},
};

const HOUR: i64 = 3600;

/// Adds an HS256 signature to `HEADER.CLAIMS`.
fn sign(unsigned: &str, secret: &str) -> String {
    let folder = Folder::with(&[("unsigned", unsigned)]);
    let line = format!("openssl dgst -sha256 -hmac {secret} -binary -out signature unsigned");
    folder.shell(&line).succeeded();
    let signature = std::fs::read(folder.path("signature")).unwrap();
    format!("{unsigned}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature))
}

/// The token as its release would have issued it at another time. Only the expiry's digits change.
fn expiring_in(seconds: i64, token: &str, secret: &str) -> String {
    let (unsigned, _) = token.rsplit_once('.').unwrap();
    assert_eq!(sign(unsigned, secret), token, "this test does not sign as the release did");

    let (header, claims) = unsigned.split_once('.').unwrap();
    let claims = String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap();
    let old_expiry = serde_json::from_str::<Value>(&claims).unwrap()["exp"].as_i64().unwrap();
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64;
    let new_expiry = now + seconds;
    let claims = claims.replace(&format!("\"exp\":{old_expiry}"), &format!("\"exp\":{new_expiry}"));
    sign(&format!("{header}.{}", BASE64_URL_SAFE_NO_PAD.encode(claims)), secret)
}

/// The first release's tokens have no `sid`, and are told apart by their expiry.
fn another_sessions_token(facts: &Facts) -> String {
    let token = expiring_in(2 * HOUR, &facts.session_token, &facts.signing_secret);
    let parts: Vec<_> = token.split('.').collect();
    let mut claims: Value =
        serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(parts[1]).unwrap()).unwrap();
    let Some(sid) = claims.get_mut("sid") else { return token };
    *sid = 1.into();
    let claims = BASE64_URL_SAFE_NO_PAD.encode(claims.to_string());
    sign(&format!("{}.{claims}", parts[0]), &facts.signing_secret)
}

#[test]
fn an_old_session_token_works_until_it_expires_or_is_ended() {
    for release in Release::all() {
        let facts = Facts::of(&release);
        let sample = Sample::of(&release);
        let server = sample.serve(GAMES_HELD);
        let secret = &facts.signing_secret;

        let valid = expiring_in(HOUR, &facts.session_token, secret);
        let script = server.bearer(&valid.as_str().into());
        let browser = server.guest().with("cookie", &format!("kob_session={valid}"));
        for caller in [script, browser] {
            assert_eq!(caller.get("/api/account/me").ok()["username"], facts.session_username);
        }

        // It is listed, and signing out ends it and removes its cookie.
        let other = server.bearer(&another_sessions_token(&facts).into());
        let browser = server.guest().with("cookie", &format!("kob_session={valid}"));
        assert_eq!(browser.get("/api/sessions/list").ok()[0]["current"], true);
        let signed_out = browser.with("origin", &browser.url("")).post("/api/account/logout", &[]);
        assert!(
            signed_out.all_headers("set-cookie").iter().any(|set| set.starts_with("kob_session=;"))
        );
        browser.get("/api/account/me").refused(401, "sign_in_required");
        other.get("/api/account/me").ok();

        let expired = expiring_in(-HOUR, &facts.session_token, secret);
        let ended = expiring_in(HOUR, &facts.ended_session_token, secret);
        for token in [expired, ended] {
            server.bearer(&token.into()).get("/api/account/me").refused(401, "sign_in_required");
        }
    }
}

#[test]
fn an_old_guest_token_opens_the_socket() {
    for release in Release::all() {
        let facts = Facts::of(&release);
        let sample = Sample::of(&release);
        // Without `--public`, only the token admits a guest.
        let server = sample.serve(&["--ladder-games", "1"]);
        assert_eq!(Socket::open(&server.guest()).err(), Some(401));

        let token = expiring_in(HOUR, &facts.guest_token, &facts.signing_secret);
        let guest = server.guest().with("cookie", &format!("kob_guest={token}"));
        assert_eq!(Socket::open(&guest).err(), None);
    }
}
