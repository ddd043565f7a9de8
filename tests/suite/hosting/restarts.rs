//! What goes on after the server is stopped or killed, and started again.

use std::{fs, thread, time::Duration};

use kob_rules::Seat;
use serde_json::{Value, json};

use crate::support::{modules::command, remote::Connected};
use crate::{
    site::{in_seat_order, linked, opening, paired},
    support::{
        command::eventually,
        laps::lap,
        server::{STEADY, Server},
        socket::Socket,
    },
};

fn play_turn(players: &[(Socket, Value); 2], turn: u32) {
    for ((socket, game), seat) in players.iter().zip(Seat::BOTH) {
        socket.steer(game, turn, lap(seat, turn) as i64);
    }
    for (socket, _) in players {
        assert_eq!(socket.until("turn")["turn"], turn);
    }
}

#[test]
fn a_game_goes_on_from_the_last_turn_shown_however_the_server_stops() {
    let mut server = Server::with_timings("shutdown_grace=200");
    let users = ["one", "two"].map(|name| server.user(name));
    let mut players = linked(users.each_ref().map(|user| user.socket()));
    let id = players[0].1["game"].clone();
    for (signal, turn) in [("-KILL", 1), ("-TERM", 3), ("-INT", 5)] {
        play_turn(&players, turn);
        play_turn(&players, turn + 1);
        server.signal(signal);
        server.exit_status();
        assert!(players[0].0.closed().iter().all(|message| message["type"] != "end"));
        server.restart();

        players = in_seat_order(users.each_ref().map(|user| user.at(&server).socket()));
        for (socket, game) in &players {
            assert_eq!(json!([game["game"], game["turn"]]), json!([id, turn + 2]), "{signal}");
            socket.state_with(json!({ "state": "playing", "game": id }));
        }
    }
    play_turn(&players, 7);
    players[1].0.ask("resign", &players[1].1);
    assert_eq!(players[0].0.until("end")["loser"], "B");
    let stored = users[0].at(&server).get(&format!("/api/games/get?id={id}")).ok();
    assert_eq!(stored["a_steps"], "0000000");
}

#[test]
fn a_rated_game_waits_a_whole_grace_and_is_lost_only_by_someone_who_stays_away() {
    let mut server = Server::with_timings("grace=3000,turn_clock=1000");
    let users = ["back", "gone"].map(|name| server.user(name));
    let before = paired(users.each_ref());
    server.restart();
    drop(before);

    let [back, gone] = users.map(|user| user.at(&server));
    let socket = back.socket();
    let game = socket.until("game");
    let other_seat = if game["seat"] == "A" { "B" } else { "A" };
    assert!(game["away"][other_seat.to_lowercase()].is_u64(), "{game}");
    socket.steer(&game, 1, opening(&game));
    let end = socket.until("end");
    assert_eq!(json!([end["loser"], end["reason"]]), json!([other_seat, "timeout"]));
    assert!(back.rating() > 1500 && gone.rating() < 1500);
}

#[test]
fn a_game_that_nobody_returns_to_ends_unrated_and_only_its_players_are_told() {
    let mut server = Server::with_timings("grace=500,turn_clock=2000");
    let users = ["one", "two", "three", "owner"].map(|name| server.user(name));
    let shared = users[3].bot(STEADY);
    users[3].post("/api/bots/share", &[("id", &shared.to_string()), ("shared", "true")]).ok();
    let [(_blue, rated), _red] = paired([&users[0], &users[1]]);
    let third = users[2].socket();
    third.send(json!({ "type": "play", "opponent": shared }));
    let against_the_bot = third.until("game");
    server.restart();

    let [one, two, three, owner] = users.map(|user| user.at(&server));
    eventually("the games to end", || {
        (one.get("/api/games/live").ok()["total"] == 0).then_some(())
    });
    assert_eq!(owner.socket().so_far(), [] as [Value; 0]);
    assert_eq!(owner.socket().state()["state"], "idle");
    for (user, game) in [(one, &rated), (two, &rated), (three, &against_the_bot)] {
        let socket = user.socket();
        let end = socket.until("end");
        assert_eq!(
            json!([end["game"], end["loser"], end["reason"]]),
            json!([game["game"], null, "aborted"])
        );
        socket.state_with(json!({ "state": "at_result", "aborted": true }));
        assert_eq!(user.rating(), 1500);
    }
}

#[test]
fn bots_play_on_with_their_memory_and_the_version_that_began_the_game() {
    let mut server = Server::with_timings("turn_pace=100");
    let owner = server.user("owner");
    let counting = |seat| {
        let moves: Vec<_> = (1..=30).map(|turn| lap(seat, turn) as u8).collect();
        format!(
            "fn choose(game) {{
                 this.turns = (this.turns ?? 0) + 1;
                 if this.turns != game.turn {{ throw \"my memory is wrong\" }}
                 if this.turns == 30 {{ throw \"I have counted every turn\" }}
                 let moves = {moves:?};
                 moves[game.turn - 1]
             }}"
        )
    };
    let [bot, opponent] = Seat::BOTH.map(|seat| owner.bot(&counting(seat)));
    let socket = owner.socket();
    socket.send(json!({ "type": "play", "opponent": opponent, "bot": bot, "walls": 0 }));
    let id = socket.until("game")["game"].take();
    while socket.until("turn")["turn"] != 3 {}
    owner.save(&bot.to_string(), "fn choose(game) { throw 1 }", 1);
    server.restart();

    let owner = owner.at(&server);
    eventually("the game to end", || {
        (owner.get("/api/games/live").ok()["total"] == 0).then_some(())
    });
    let stored = owner.get(&format!("/api/games/get?id={id}")).ok();
    assert_eq!(
        stored["failures"].to_string().matches("I have counted every turn").count(),
        2,
        "{stored}"
    );
}

#[test]
fn a_game_whose_bot_has_been_deleted_or_whose_turns_are_lost_ends_unrated() {
    let mut server = Server::start_on(None, &[], &[]);
    let user = server.user("user");
    for loses_the_turns in [false, true] {
        let socket = user.at(&server).socket();
        let bot = user.at(&server).bot(STEADY);
        socket.send(json!({ "type": "play", "opponent": bot }));
        let id = socket.until("game")["game"].take();
        if loses_the_turns {
            server.kill();
            fs::write(server.folder.path("kob-data/kob.sqlite.turns"), [7; 9000]).unwrap();
        } else {
            user.at(&server).post("/api/bots/delete", &[("id", &bot.to_string())]).ok();
        }
        server.restart();
        let socket = user.at(&server).socket();
        socket.state_with(json!({ "state": "at_result", "game": id, "aborted": true }));
        assert_eq!(socket.until("end")["reason"], "aborted");
    }
}

#[test]
fn a_link_and_a_pages_place_in_the_queue_outlast_a_restart() {
    let mut server = Server::with_timings("reload_wait=3000");
    let [sender, friend, queuer] = ["sender", "friend", "queuer"].map(|name| server.user(name));
    let senders = sender.socket();
    senders.send(json!({ "type": "challenge", "walls": 0 }));
    let link = senders.until("challenge")["challenge"].take();
    let queuers = Socket::of_page(&queuer, true);
    queuers.send(json!({ "type": "queue" }));
    queuers.until("queued");
    server.signal("-TERM");
    server.exit_status();
    // The time that the server is down does not count against a page.
    thread::sleep(Duration::from_secs(3));
    server.restart();

    let friends = friend.at(&server).socket();
    friends.send(json!({ "type": "accept", "challenge": link }));
    assert_eq!(friends.until("waiting")["on"], "opponent");
    assert_eq!(Socket::of_page(&queuer.at(&server), true).state()["state"], "queued");

    // So does the acceptance, while the sender is away.
    server.restart();
    in_seat_order([sender, friend].map(|user| user.at(&server).socket()));
}

#[test]
fn a_remote_bot_reconnects_by_itself_and_its_game_against_a_module_goes_on() {
    let mut server = Server::with_timings("turn_pace=300");
    let owner = server.user("owner");
    let connected = Connected::start(&owner, "house:flood");
    // It goes right as blue, and left as red: along an edge, for ten turns.
    let by_seat = r#"(i64.store (i32.const 16) (i64.const 0x40000000400))
        (drop (call $read (i32.const 0) (i32.const 16) (i32.const 1) (i32.const 24)))
        (call $print (select (i32.const 102) (i32.const 106) (i32.eq (i32.load8_u (i32.const 1208)) (i32.const 49))) (i32.const 2))"#;
    let import = r#"(import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))"#;
    let module = owner.bot(&owner.module(&command(import, by_seat)));
    let socket = owner.socket();
    socket.send(json!({ "type": "play", "opponent": module, "bot": connected.bot, "walls": 0 }));
    socket.until("turn");

    server.restart_in_place();
    connected.until_it_prints("is online", 2);
    connected.until_it_prints("by a crash", 1);
}
