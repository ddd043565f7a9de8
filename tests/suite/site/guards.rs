//! Rate limits, proxies, other sites and the content security policy.

use std::thread;

use serde_json::json;

use crate::support::server::{Caller, PASSWORD, Reply, Server};

/// How many calls get through before the first is refused. A slow machine earns a few more.
fn allowance(most: usize, mut call: impl FnMut(usize) -> Reply) -> usize {
    let mut replies = (0..most).map(|number| (number, call(number)));
    let (allowed, refusal) = replies.find(|(_, reply)| reply.status == 429).expect("a refusal");
    refusal.refused(429, "too_fast");
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() >= 1);
    allowed
}

fn guess(caller: &Caller, name: &str) -> Reply {
    caller.post("/api/account/login", &[("username", name), ("password", "a guess")])
}

#[test]
fn a_class_registers_and_signs_in_at_once_from_one_address() {
    let server = &Server::start(&[]);
    thread::scope(|class| {
        for pupil in 0..60 {
            class.spawn(move || {
                server.user(&format!("pupil {pupil}"));
                server.login(&format!("pupil {pupil}"), PASSWORD).ok();
            });
        }
    });
    let bad_name = [("username", ""), ("password", PASSWORD)];
    assert!(allowance(400, |_| server.guest().post("/api/account/register", &bad_name)) >= 180);
    assert!(allowance(600, |_| guess(&server.guest(), "nobody")) >= 240);
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    for (flags, from_elsewhere, is_secure) in
        [(&[][..], 429, false), (&["--trust-proxy", "127.0.0.1"], 401, true)]
    {
        let server = Server::start(flags);
        server.user("target");
        server.user("other");
        let from = |address| server.guest().with("x-forwarded-for", address);
        assert!(allowance(100, |_| guess(&from("192.0.2.1"), "TARGET")) >= 20);
        // Twice, in case the wait for one more guess has just passed.
        let again =
            |forwarded| [0, 1].map(|_| guess(&from(forwarded), "target").status).into_iter().max();
        assert_eq!(again("192.0.2.2"), Some(from_elsewhere));
        assert_eq!(again("192.0.2.2, 192.0.2.1"), Some(429));

        let form = [("username", "other"), ("password", PASSWORD)];
        let session =
            from("192.0.2.1").with("x-forwarded-proto", "https").post("/api/account/login", &form);
        session.ok();
        assert_eq!(session.header("set-cookie").contains("Secure"), is_secure);
    }
}

#[test]
fn saves_downloads_and_games_are_limited_for_each_user() {
    let server = Server::start(&[]);
    let busy = server.user("busy");
    let calm = server.user("calm");
    let save = |user: &Caller| user.post("/api/bots/create", &[("title", "Bot"), ("code", "")]);
    assert!(allowance(600, |_| save(&busy)) >= 200);
    assert!(allowance(20, |_| busy.get("/api/account/export")) >= 5);
    save(&calm).ok();

    let socket = busy.socket();
    (0..150).for_each(|_| socket.send(json!({ "type": "challenge" })));
    let heard = socket.through("error");
    assert!(heard.len() > 120 && heard.last().unwrap()["code"] == "too_fast");
    busy.post("/api/account/logout", &[]).ok();
}

#[test]
fn an_allowed_site_calls_with_a_token_and_never_with_the_cookie() {
    let server = Server::start(&["--allow-origin", "https://Club.example:443/"]);
    let user = server.user("author");
    let cookie =
        server.login("author", PASSWORD).header("set-cookie").split(';').next().unwrap().to_owned();
    let from = |caller: &Caller, origin| {
        caller.with("origin", origin).with("sec-fetch-site", "cross-site")
    };
    let rename = |caller: Caller| caller.post("/api/account/update", &[("nickname", "New")]);

    let asks = server.guest().with("access-control-request-method", "POST");
    let preflight = from(&asks, "https://club.example").preflight("/api/account/update");
    assert!(
        preflight.status == 200
            && preflight.header("access-control-allow-headers").contains("authorization")
    );
    let renamed = rename(from(&user, "https://club.example"));
    renamed.ok();
    let by_cookie = rename(from(&server.guest().with("cookie", &cookie), "https://club.example"));
    by_cookie.refused(401, "sign_in_required");
    for reply in [preflight, renamed, by_cookie] {
        assert_eq!(reply.header("access-control-allow-origin"), "https://club.example");
        assert_eq!(reply.header("access-control-allow-credentials"), "");
    }
    let stranger = rename(from(&user, "https://other.example"));
    stranger.refused(403, "cross_site");
    assert_eq!(stranger.header("access-control-allow-origin"), "");
}

#[test]
fn every_script_of_a_page_has_the_nonce_of_its_own_policy() {
    let server = Server::start(&[]);
    let user = server.user("reader");
    let nonces = ["/rankings", "/rankings", "/nowhere"].map(|path| {
        let page = user.get(path);
        let policy = page.header("content-security-policy");
        assert!(
            policy.starts_with("default-src 'none'") && !policy.contains("'unsafe-"),
            "{policy}"
        );
        let nonce = policy.split("'nonce-").nth(1).unwrap().split('\'').next().unwrap().to_owned();
        // leptos_i18n writes an empty element, which has nothing to run.
        assert_eq!(
            page.text.replace("<script></script>", "").matches("<script").count(),
            page.text.matches(&format!("nonce=\"{nonce}\"")).count()
        );
        nonce
    });
    assert!(nonces[0].len() >= 16 && nonces[0] != nonces[1]);
}

#[test]
fn a_name_that_no_database_could_hold_is_only_unknown() {
    let server = Server::start(&[]);
    guess(&server.guest(), "nul\0").refused(401, "wrong_password");
    assert_eq!(server.user("reader").get("/api/games/list?username=%00").ok()["total"], 0);
}
