//! Personal tokens, and `kob push`.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    sync::mpsc,
    thread,
};

use crate::support::{
    command::PATIENCE,
    server::{PASSWORD, STEADY, Server},
};

#[test]
fn a_token_acts_as_its_user_until_it_is_revoked_or_the_password_changes() {
    let server = Server::start(&[]);
    let user = server.user("author");
    let make = |name| user.post("/api/tokens/create", &[("name", name)]);
    make(" ").refused(400, "token_name_length");
    let first = make("Laptop").ok();
    let second = make("Desk").ok();
    let [laptop, desk] = [&first, &second].map(|made| server.bearer(&made["token"]));
    assert_eq!(laptop.get("/api/account/me").ok()["id"], user.id);
    assert!(!user.get("/api/tokens/list").text.contains("kob_"));
    laptop.post("/api/tokens/create", &[("name", "More")]).refused(403, "needs_sign_in");

    let socket = laptop.socket();
    user.post("/api/tokens/revoke", &[("id", &first["id"].to_string())]).ok();
    socket.closed();
    laptop.get("/api/account/me").refused(401, "sign_in_required");
    desk.get("/api/account/me").ok();
    (1..20).for_each(|_| _ = make("Spare").ok());
    make("One too many").refused(409, "too_many_tokens");

    user.post(
        "/api/account/password",
        &[("password", PASSWORD), ("new_password", "another horse")],
    )
    .ok();
    desk.get("/api/account/me").refused(401, "sign_in_required");
}

#[test]
fn push_makes_a_bot_and_then_its_versions() {
    let server = Server::start(&[]);
    let user = server.user("author");
    let form = [("name", "Editor"), ("scope", "bots")];
    let token = user.post("/api/tokens/create", &form).ok()["token"].take();
    let push = |code: &str, flags: &str| {
        fs::write(server.folder.path("蛇 one.rhai"), code).unwrap();
        let settings = format!("KOB_SERVER=http://{}/bots KOB_TOKEN={token}", server.address);
        server.folder.shell(&format!("{settings} kob push '蛇 one.rhai' {flags}"))
    };
    assert_eq!(
        push(STEADY, "").succeeded(),
        format!("Created: version 1 at http://{}/bots/1", server.address)
    );
    let from_windows = format!("\u{feff}{}", STEADY.replace('\n', "\r\n"));
    assert!(push(&from_windows, "").succeeded().starts_with("Unchanged: version 1"));
    push("fn choose(game) {\n  let = }", "--ladder").failed(1, "蛇 one.rhai:2:");
    assert!(push(STEADY, "--ladder").succeeded().starts_with("Saved: version 3"));
    let bot = user.get("/api/bots/get?id=1").ok();
    assert!(
        bot["title"] == "蛇 one" && bot["code"] == STEADY && bot["ladder_version"] == 3,
        "{bot}"
    );

    let twins = [user.bot(STEADY), user.bot(STEADY)];
    push(STEADY, "--title bot").failed_in_one_line("choose one with --bot");
    assert!(push(STEADY, &format!("--bot {}", twins[1])).succeeded().starts_with("Unchanged"));
    push(STEADY, "--token kob_wrong").failed_in_one_line("the token is wrong or revoked");
    push(STEADY, &format!("--server https://{}", server.address))
        .failed_in_one_line("cannot reach");
    push(STEADY, "--server example").failed(2, "write it as https://HOST");
}

#[test]
fn a_token_that_is_made_without_a_scope_may_do_all_that_its_user_may() {
    let server = Server::start(&[]);
    let made = server.admin("admin").post("/api/tokens/create", &[("name", "Script")]).ok();
    assert_eq!(made["scope"], "all");
    let student = server.user("student").id.to_string();
    server.bearer(&made["token"]).post("/api/admin/reset_password", &[("id", &student)]).ok();
}

#[test]
fn push_uses_the_proxy_for_its_sites_scheme_and_none_for_this_computer() {
    let server = Server::start(&[]);
    let token =
        server.user("author").post("/api/tokens/create", &[("name", "Editor")]).ok()["token"]
            .take();
    fs::write(server.folder.path("bot.rhai"), STEADY).unwrap();
    let (heard, requests) = mpsc::channel();
    let proxies = ["http", "https"].map(|scheme| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let setting = format!("{scheme}_proxy=http://{}", listener.local_addr().unwrap());
        let heard = heard.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                _ = heard.send((scheme, BufReader::new(client).lines().next().unwrap().unwrap()));
            }
        });
        setting
    });
    let push = |site: &str| {
        let kob = format!("env -i {} $(which kob)", proxies.join(" "));
        server.folder.shell(&format!("{kob} push bot.rhai --token {token} --server {site}"))
    };
    push(&format!("http://{}", server.address)).succeeded();
    for scheme in ["http", "https"] {
        push(&format!("{scheme}://kob.invalid")).failed(1, "cannot reach");
        let (proxy, request) = requests.recv_timeout(PATIENCE).unwrap();
        assert!(proxy == scheme && request.contains("kob.invalid"), "{proxy}: {request}");
    }
}
