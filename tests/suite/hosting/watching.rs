//! Logs and metrics.

use serde_json::json;

use crate::support::{
    command::json_lines,
    server::{Caller, PASSWORD, Server},
};

#[test]
fn the_log_is_structured_and_holds_no_secret_at_any_level() {
    let server = Server::start(&["--log", "trace", "--log-format", "json"]);
    let user = server.admin("host");
    let token = user.post("/api/tokens/create", &[("name", "Editor")]).ok()["token"].take();
    let socket = server.bearer(&token).socket();
    socket.send(json!({ "type": "challenge" }));
    let challenge = socket.until("challenge")["challenge"].take();
    user.get(&format!("/challenge/{}", challenge.as_str().unwrap()));
    server.login("host", "mistyped horse");
    server.login("a password in the wrong field", "");
    user.post("/api/admin/registration", &[("mode", "invite"), ("invite_code", "sesame")]).ok();

    let log = server.log();
    let session = user.headers[0].1.trim_start_matches("Bearer ");
    let typed = [PASSWORD, "horse", "wrong field", "sesame", "argon2"];
    for secret in
        typed.into_iter().chain([session, token.as_str().unwrap(), challenge.as_str().unwrap()])
    {
        assert!(!log.contains(secret), "{secret}");
    }
    let lines = json_lines(&log);
    assert!(
        lines.iter().any(|line| line["message"] == "a wrong password" && line["user"] == user.id)
    );
    assert!(lines.iter().any(|line| line["route"] == "/challenge/{id}" && line["status"] == 200));
}

#[test]
fn metrics_are_served_only_where_they_are_asked_for() {
    let server = Server::start(&["--metrics", "127.0.0.1:0", "--log-format", "json"]);
    let line =
        json_lines(&server.log()).into_iter().find(|line| line["message"] == "serving metrics");
    let prometheus =
        Caller { address: line.unwrap()["address"].as_str().unwrap().to_owned(), ..server.guest() };
    let socket = server.user("player").socket();
    socket.send(json!({ "type": "play", "opponent": "house:random" }));
    socket.until("game");
    assert_eq!(server.guest().get("/metrics").status, 404);
    server.guest().get("/assets/old/style.css");

    let text = prometheus.get("/metrics").text;
    for line in [
        "kob_live_games 1",
        "kob_sockets 1",
        "kob_database_up 1",
        r#"kob_requests_total{route="/api/account/register",status="200"} 1"#,
        r#"kob_requests_total{route="unknown",status="404"} 1"#,
        r#"kob_requests_total{route="/assets/{folder}/{file}",status="404"} 1"#,
        "# EOF",
    ] {
        assert!(text.lines().any(|written| written == line), "{line} in {text}");
    }
}
