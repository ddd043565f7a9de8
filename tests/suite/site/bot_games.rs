//! Games with a bot on the server.

use serde_json::{Value, json};

use super::{in_seat_order, opening};
use crate::support::{
    command::{Folder, eventually, json_lines, processes},
    server::{Caller, STEADY, Server},
    socket::Socket,
};

/// Plays three turns, then forfeits, so that its games are short.
const BRIEF: &str = "fn choose(game) { this.n = (this.n ?? 0) + 1; if this.n <= 3 { pick(game) } }
fn pick(game) { let best = UP; for way in game.safe_moves() { if game.area(game.me.head.step(way)) > 3 { best = way; } } best }";

fn start(user: &Caller, request: Value) -> (Socket, Value) {
    let socket = user.socket();
    socket.send(request);
    let game = socket.until("game");
    (socket, game)
}

fn stored(user: &Caller, game: &Value) -> Value {
    user.get(&format!("/api/games/get?id={}", game["game"])).ok()
}

#[test]
fn a_game_against_a_bot_is_unrated_and_its_seed_is_secret_until_the_end() {
    let server = Server::start(&[]);
    let user = server.user("blue");
    let (socket, game) = start(&user, json!({ "type": "play", "opponent": "house:king" }));
    assert_eq!(
        json!([game["seat"], game["turn"], game["rated"], game["record"]["seed"]]),
        json!(["A", 1, false, null])
    );
    user.get(&format!("/api/games/get?id={}", game["game"])).refused(404, "still_playing");

    socket.steer(&game, 1, opening(&game));
    let turn = socket.until("turn");
    assert_eq!(json!([turn["turn"], turn["a"]]), json!([1, opening(&game)]));
    socket.ask("resign", &game);
    let end = socket.until("end");
    assert_eq!(json!([end["loser"], end["reason"], end["ratings"]]), json!(["A", "resign", null]));

    let record = stored(&user, &game);
    assert_eq!(
        json!([record["map"], record["b_steps"]]),
        json!([game["record"]["map"], turn["b"].to_string()])
    );
    assert!(record["seed"].is_u64() && user.rating() == 1500);
}

#[test]
fn a_bot_that_fails_forfeits_and_only_its_owner_sees_why() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let stranger = server.user("stranger");
    let bot = owner.bot("fn choose(game) {\n  my_secret()\n}");
    let (socket, game) = start(&owner, json!({ "type": "play", "opponent": bot }));
    let end = socket.until("end");
    assert_eq!(
        json!([end["loser"], end["reason"], end["failures"]["b"]["at"]]),
        json!(["B", "bot_error", { "line": 2, "column": 3 }])
    );
    assert_eq!(stored(&owner, &game)["failures"], end["failures"]);

    let watcher = stranger.socket();
    watcher.ask("watch", &game);
    let page = stranger.get(&format!("/games/{}", game["game"])).text;
    assert!(
        !format!("{}{}{page}", stored(&stranger, &game), watcher.until("end"))
            .contains("my_secret")
    );
}

#[test]
fn fielded_bots_play_on_without_their_owners_as_they_do_on_the_command_line() {
    let server = Server::start(&[]);
    let users = ["one", "two"].map(|name| server.user(name));
    let sockets = users.each_ref().map(|user| {
        let socket = user.socket();
        socket.send(json!({ "type": "queue", "bot": user.bot(BRIEF) }));
        socket
    });
    let [(_, game), _] = in_seat_order(sockets);
    let path = format!("/api/games/get?id={}", game["game"]);
    let record =
        eventually("the result", || Some(users[0].get(&path)).filter(|reply| reply.status == 200))
            .ok();
    assert!(record["ratings"].is_object());

    let folder = Folder::with(&[("b.rhai", BRIEF)]);
    folder.kob(&format!("match b.rhai b.rhai --games 1 --seed {} --records r", record["seed"]));
    let again = &json_lines(&folder.read("r"))[0];
    assert!(
        ["map", "a_steps", "b_steps", "loser", "reason"]
            .iter()
            .all(|field| record[field] == again[field])
    );
}

#[test]
fn a_game_beside_hostile_bots_runs_on() {
    let server = Server::with_timings("turn_pace=200");
    let honest = server.user("honest");
    let hostile = server.user("hostile");
    let (beside, _) = start(
        &honest,
        json!({ "type": "play", "opponent": "house:dfs", "bot": honest.bot(BRIEF), "walls": 0 }),
    );
    let scripts = [
        (include_str!("../../hostile/copy_an_array.rhai"), "bot_time"),
        (include_str!("../../hostile/pad_a_string.rhai"), "bot_memory"),
    ];
    for (code, reason) in scripts {
        let request =
            json!({ "type": "play", "opponent": hostile.bot(code), "bot": hostile.bot(STEADY) });
        assert_eq!(start(&hostile, request).0.until("end")["reason"], reason);
    }
    assert_eq!(beside.through("end").iter().filter(|message| message["type"] == "turn").count(), 3);
}

#[test]
fn a_killed_worker_costs_a_retry_and_not_the_game() {
    let server = Server::with_timings("turn_pace=200");
    let user = server.user("blue");
    let (socket, _) = start(
        &user,
        json!({ "type": "play", "opponent": "house:king", "bot": user.bot(BRIEF), "walls": 0 }),
    );
    socket.until("turn");
    let workers = server.workers();
    assert!(!workers.is_empty());
    for worker in workers {
        // SAFETY: the process is a child of the server that this test started.
        unsafe { libc::kill(worker, libc::SIGKILL) };
    }
    assert_eq!([socket.until("turn")["turn"].take(), socket.until("turn")["turn"].take()], [2, 3]);
    assert_eq!(socket.until("end")["loser"], "A");
}

#[test]
fn no_worker_outlives_the_server() {
    let mut server = Server::start(&["--budget", "1000000000"]);
    let user = server.user("blue");
    let endless = user.bot("fn choose(game) { loop {} }");
    // It thinks for long enough that the other bot cannot be given the same worker.
    let slow = user.bot("fn choose(game) { for i in 0..5000000 {} UP }");
    let _game = start(&user, json!({ "type": "play", "opponent": endless, "bot": slow }));
    let workers = eventually("a busy and an idle worker", || {
        Some(server.workers()).filter(|all| all.len() == 2)
    });
    server.kill();
    eventually("the workers to end", || {
        processes().iter().all(|(id, _)| !workers.contains(id)).then_some(())
    });
}

#[test]
fn when_the_runner_is_full_a_game_waits_and_then_gets_its_whole_clock() {
    let server = Server::start(&["--bot-games", "1"]);
    let request = json!({ "type": "play", "opponent": "house:random" });
    let [first, second, third] = ["first", "second", "third"].map(|name| server.user(name));
    let (playing, game) = start(&first, request.clone());
    let [gives_up, waits] = [second, third].map(|user| {
        let socket = user.socket();
        socket.send(request.clone());
        assert_eq!(socket.until("waiting")["on"], "runner");
        socket
    });
    gives_up.send(json!({ "type": "leave_queue" }));
    gives_up.until("idle");
    playing.ask("resign", &game);
    assert!(waits.until("game")["deadline_ms"].as_u64() > Some(9000));
}
