//! The database fails and comes back, and the server is never restarted.

use serde_json::json;

use crate::{
    site::paired,
    support::{
        command::{after_games, eventually},
        postgres::Postgres,
        remote::{answer, speak_as},
        server::{Caller, PASSWORD, STEADY, Server, timings},
    },
};

/// A game ends while nothing can be stored. `refusal` is the status and code of a save meanwhile.
fn outage(server: &Server, refusal: (u16, &str), begin: impl FnOnce(&Caller), end: impl FnOnce()) {
    let one = server.user("one");
    let two = server.user("two");
    let bot = one.bot(STEADY);
    let [(blue, game), (red, _)] = paired([&one, &two]);
    begin(&one);
    blue.ask("resign", &game);
    one.post("/api/bots/create", &[("title", "Bot"), ("code", STEADY)])
        .refused(refusal.0, refusal.1);
    server.await_health(refusal.0);
    assert_eq!(blue.until("end")["reason"], "aborted");
    red.until("end");
    blue.send(json!({ "type": "play", "opponent": "house:random" }));
    blue.refused(refusal.1);

    end();
    let stored = || Some(one.get(&format!("/api/games/get?id={}", game["game"])));
    let stored =
        eventually("the lost game to be closed", || stored().filter(|reply| reply.status == 200));
    assert_eq!(stored.ok()["reason"], "aborted");
    assert_eq!([one.rating(), two.rating()], [1500; 2]);
    assert_eq!(one.get(&format!("/api/bots/get?id={bot}")).ok()["code"], STEADY);
    one.post("/api/ladder/enter", &[("bot", &one.bot(STEADY).to_string())]).ok();
    after_games("the ladder to play", || {
        (one.get("/api/games/list").ok()["total"] != 0).then_some(())
    });
    assert_eq!(server.guest().get("/healthz").status, 200);
    assert!(!server.log().contains("panicked"));
}

#[test]
fn postgresql_is_restarted() {
    let postgres = Postgres::new();
    let server = Server::start_on(
        Some(postgres.database()),
        &[],
        &["--timings", &timings("database_connect=500")],
    );
    outage(&server, (503, "database_unavailable"), |_| postgres.stop(), || postgres.start());
    server.kob("backup copy").succeeded();
    // Without --replace it changes nothing, whoever has the lock.
    eventually("the server to claim the database again", || {
        server.kob("restore copy").err.contains("a running server is using").then_some(())
    });
}

/// The server has a small disk of its own, mounted where only it can see it.
#[cfg(target_os = "linux")]
#[test]
fn the_disk_fills() {
    let mount = r#"mkdir kob-data && mount -t tmpfs -o size=16m kob kob-data && exec "$@""#;
    let server = Server::start_on(None, &["unshare", "-rm", "sh", "-c", mount, "sh"], &[]);
    let ballast = format!("/proc/{}/cwd/kob-data/ballast", server.id());
    let fill = |user: &Caller| {
        assert!(std::fs::write(&ballast, vec![1; 16 << 20]).is_err());
        assert_eq!(user.get("/rankings").status, 200);
        server.await_health(507);
        // Signing in and out both work, as far as the browser is concerned.
        let signed_in = server.bearer(&server.login("two", PASSWORD).ok()["token"]);
        let signed_out = signed_in.post("/api/account/logout", &[]);
        assert!(signed_out.header("set-cookie").contains("Max-Age=0"), "{signed_out:?}");
    };
    outage(&server, (507, "storage_full"), fill, || std::fs::remove_file(&ballast).unwrap());
}

#[test]
fn a_remote_bots_socket_and_game_outlast_a_restart_of_postgresql() {
    let postgres = Postgres::new();
    let timings = timings("database_connect=500,remote_heartbeat=200,turn_patience=60000");
    let server = Server::start_on(Some(postgres.database()), &[], &["--timings", &timings]);
    let owner = server.user("owner");
    let (remote, bot) = speak_as(&owner, "Mine");
    let page = owner.socket();
    page.send(json!({ "type": "play", "opponent": "house:flood", "bot": bot, "walls": 0 }));
    let inwards = if remote.until("start")["seat"] == "A" { 0 } else { 2 };
    let turn = remote.until("turn");
    postgres.stop();
    answer(&remote, &turn, inwards);
    server.await_health(503);
    postgres.start();
    answer(&remote, &remote.until("turn"), (inwards + 2) % 4);
    assert_eq!(remote.until("end")["reason"], "crash");
}
