//! Signing out, and the list of where a user is signed in.

use serde_json::{Value, json};

use crate::support::server::{Caller, PASSWORD, Reply, Server};

const FIREFOX: &str =
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0";
const ME: &str = "/api/account/me";

fn sign_in(caller: &Caller) -> Reply {
    caller.post("/api/account/login", &[("username", "user"), ("password", PASSWORD)])
}

fn cookie_of(reply: &Reply) -> &str {
    reply.header("set-cookie").split(';').next().unwrap()
}

fn sessions(user: &Caller) -> Vec<Value> {
    user.get("/api/sessions/list").ok().as_array().unwrap().clone()
}

#[test]
fn signing_out_ends_that_token_and_its_sockets_for_good_and_no_other() {
    let mut server = Server::start(&[]);
    let laptop = server.user("user");
    let signed_in = sign_in(&server.guest());
    let school = server.guest().with("cookie", cookie_of(&signed_in));
    let [at_school, at_home] = [&school, &laptop].map(Caller::socket);
    at_school.so_far();
    at_home.send(json!({ "type": "challenge" }));
    let link = at_home.until("challenge")["challenge"].take();

    school.post("/api/account/logout", &[]).ok();
    at_school.closed();
    school.post("/api/account/logout", &[]).ok();
    at_home.send(json!({ "type": "view_challenge", "challenge": link }));
    at_home.until("challenge");

    server.restart();
    for copy in [school.at(&server), server.bearer(&signed_in.ok()["token"])] {
        copy.get(ME).refused(401, "sign_in_required");
    }
    assert_eq!(sessions(&laptop.at(&server)).len(), 1);
}

#[test]
fn each_session_is_listed_and_can_be_ended_from_another() {
    let server = Server::start(&[]);
    let user = server.user("user");
    let lost = server.bearer(&sign_in(&server.guest().with("user-agent", FIREFOX)).ok()["token"]);
    let socket = lost.socket();
    socket.so_far();
    let listed = sessions(&user);
    let about =
        |session: &Value| json!([session["device"], session["address"], session["current"]]);
    assert_eq!(
        json!(listed.iter().map(about).collect::<Vec<_>>()),
        json!([["ureq", "127.0.0.1", true], ["Firefox, Windows", "127.0.0.1", false]])
    );

    // The second time is as after a lost reply.
    for _ in 0..2 {
        user.post("/api/sessions/end", &[("id", &listed[1]["id"].to_string())]).ok();
    }
    socket.closed();
    lost.get(ME).refused(401, "sign_in_required");
    assert_eq!(sessions(&user), listed[..1]);

    sign_in(&server.guest()).ok();
    let form = [("password", PASSWORD), ("new_password", "another horse")];
    let changed = user.post("/api/account/password", &form).ok();
    assert_eq!(sessions(&server.bearer(&changed["token"])).len(), 1);
}

#[test]
fn two_sites_on_one_host_do_not_sign_each_other_out() {
    let sites = [Server::start(&[]), Server::start(&[])];
    // As a browser keeps them: by name, whatever the port.
    let mut jar = std::collections::BTreeMap::new();
    for site in &sites {
        site.user("user");
        let script = site.guest();
        assert!(sign_in(&script).all_headers("set-cookie")[1].starts_with("kob_session="));
        let reply = sign_in(&script.with("origin", &script.url("")));
        assert_eq!(reply.all_headers("set-cookie").len(), 1);
        let cookie = cookie_of(&reply).to_owned();
        jar.insert(cookie.split('=').next().unwrap().to_owned(), cookie);
    }
    let cookies = jar.into_values().collect::<Vec<_>>().join("; ");
    let [first, second] = sites.each_ref().map(|site| site.guest().with("cookie", &cookies));
    first.get(ME).ok();
    first.post("/api/account/logout", &[]).ok();
    second.get(ME).ok();
}

#[test]
fn ended_sessions_do_not_pile_up_and_none_comes_back() {
    let server = Server::start(&[]);
    let first = server.user("user");
    let second = server.bearer(&sign_in(&server.guest()).ok()["token"]);
    server.execute_sql(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10000)
         INSERT INTO sessions SELECT 1, n, '', '', 0, 99999999999, true FROM numbers",
    );
    first.post("/api/account/logout", &[]).ok();
    for ended in [first, second] {
        ended.get(ME).refused(401, "sign_in_required");
    }
    assert_eq!(sessions(&server.bearer(&sign_in(&server.guest()).ok()["token"])).len(), 1);
}
