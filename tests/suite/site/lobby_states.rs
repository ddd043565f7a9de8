//! A person is in one state, and every socket of theirs is told of it.

use serde_json::{Value, json};

use super::{in_seat_order, linked};
use crate::support::{
    server::{Caller, STEADY, Server},
    socket::Socket,
};

/// Two people who have just played each other, with the sockets of their pages, and that game.
fn after_a_game(server: &Server) -> ([Caller; 2], [Socket; 2], Value) {
    let users = ["one", "two"].map(|name| server.user(name));
    let [(blue, game), (red, _)] = linked(users.each_ref().map(|user| Socket::of_page(user, true)));
    blue.ask("resign", &game);
    blue.until("end");
    red.until("end");
    let is_one_blue = game["players"]["a"]["user"] == users[0].id;
    (users, if is_one_blue { [blue, red] } else { [red, blue] }, game)
}

#[test]
fn a_new_choice_withdraws_an_offer_of_a_rematch_and_the_other_is_told() {
    for (choice, state) in
        [("queue", "queued"), ("challenge", "offering_link"), ("dismiss", "idle")]
    {
        let server = Server::start(&[]);
        let (_, [one, two], game) = after_a_game(&server);
        one.ask("rematch", &game);
        two.until("rematch");
        one.ask(choice, &game);
        one.so_far();
        two.ask("rematch", &game);
        two.refused("rematch_gone");
        two.state_with(json!({ "state": "at_result", "rematch": "closed" }));
        one.state_with(json!({ "state": state }));
    }
}

#[test]
fn an_offer_can_be_taken_back_and_made_again() {
    let server = Server::start(&[]);
    let (_, [one, two], game) = after_a_game(&server);
    one.ask("rematch", &game);
    two.state_with(json!({ "rematch": "offered" }));
    one.send(json!({ "type": "leave_queue" }));
    one.until("idle");
    two.state_with(json!({ "rematch": "open" }));
    two.ask("rematch", &game);
    one.state_with(json!({ "rematch": "offered" }));
    one.ask("rematch", &game);
    in_seat_order([one, two]);
}

#[test]
fn a_result_and_an_offer_are_there_after_a_reload_and_an_offer_ends_when_its_receiver_has_gone() {
    let server = Server::with_timings("reload_wait=1500");
    let (users, [one, two], game) = after_a_game(&server);
    one.ask("rematch", &game);
    two.until("rematch");
    drop(two);
    let two = Socket::of_page(&users[1], true);
    assert_eq!(two.until("rematch")["game"], game["game"]);
    two.state_with(json!({ "state": "at_result", "game": game["game"], "rematch": "offered" }));

    drop(two);
    one.refused("rematch_gone");
    one.state_with(json!({ "state": "at_result", "rematch": "open" }));
}

#[test]
fn someone_whose_game_ended_while_they_were_away_comes_back_to_its_result() {
    let server = Server::start(&[]);
    let users = ["one", "two"].map(|name| server.user(name));
    let [(blue, game), red] = linked(users.each_ref().map(Caller::socket));
    drop(red);
    blue.ask("resign", &game);
    blue.until("end");
    for user in &users {
        let socket = user.socket();
        socket.state_with(json!({ "state": "at_result", "game": game["game"], "aborted": false }));
        socket.ask("dismiss", &game);
        socket.state_with(json!({ "state": "idle" }));
        assert_eq!(user.socket().state()["state"], "idle");
    }
}

#[test]
fn a_page_keeps_its_place_in_the_queue_through_a_reload_and_is_not_paired_while_away() {
    let server = Server::start(&[]);
    let [user, rival] = ["user", "rival"].map(|name| server.user(name));
    let page = Socket::of_page(&user, true);
    page.send(json!({ "type": "queue" }));
    while page.until("queued")["waited_ms"].as_u64() < Some(300) {}
    drop(page);

    let rivals = rival.socket();
    let page = Socket::of_page(&user, false);
    assert!(page.until("queued")["waited_ms"].as_u64() >= Some(300));
    rivals.send(json!({ "type": "queue" }));
    page.set_visible(true);
    in_seat_order([page, rivals]);
}

#[test]
fn a_rematch_has_the_bots_current_version_or_is_refused() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let bot = owner.bot("fn choose(game) { throw 1 }");
    let socket = owner.socket();
    socket.send(json!({ "type": "play", "opponent": "house:flood", "bot": bot }));
    let first = socket.until("end");
    owner.save(&bot.to_string(), STEADY, 1);
    socket.ask("rematch", &first);
    let second = socket.until("game");
    assert_eq!(second["players"]["a"]["bot"]["version"], 2);
    socket.until("turn");
    socket.ask("resign", &second);
    socket.until("end");

    owner.post("/api/bots/delete", &[("id", &bot.to_string())]).ok();
    socket.ask("rematch", &second);
    socket.refused("bot_gone");
}

#[test]
fn deleting_a_bot_ends_the_wait_that_counted_on_it_and_no_other() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let socket = owner.socket();
    for (request, answer) in [("queue", "queued"), ("challenge", "challenge")] {
        let [fielded, spare] = [(); 2].map(|()| owner.bot(STEADY));
        socket.send(json!({ "type": request, "bot": fielded }));
        socket.until(answer);
        owner.post("/api/bots/delete", &[("id", &spare.to_string())]).ok();
        assert_eq!(owner.socket().state()["bot"], fielded);
        owner.post("/api/bots/delete", &[("id", &fielded.to_string())]).ok();
        socket.refused("bot_gone");
        socket.state_with(json!({ "state": "idle" }));
    }
}

#[test]
fn a_link_that_one_friend_has_accepted_is_not_offered_to_another_until_they_cancel() {
    let server = Server::start(&[]);
    let sender = Socket::of_page(&server.user("sender"), false);
    let [first, second] = ["first", "second"].map(|name| server.user(name).socket());
    sender.send(json!({ "type": "challenge" }));
    let link = sender.until("challenge")["challenge"].take();
    first.send(json!({ "type": "accept", "challenge": link }));
    first.until("waiting");
    second.send(json!({ "type": "view_challenge", "challenge": link }));
    second.refused("challenge_gone");
    first.send(json!({ "type": "leave_queue" }));
    first.until("idle");
    second.send(json!({ "type": "view_challenge", "challenge": link }));
    second.until("challenge");
}

#[test]
fn watching_another_game_leaves_ones_own_as_it_is() {
    let server = Server::start(&[]);
    let (_, [one, _two], old) = after_a_game(&server);
    one.send(json!({ "type": "play", "opponent": "house:random", "walls": 0 }));
    let own = one.until("game");
    one.ask("watch", &old);
    assert_eq!(one.until("end")["game"], old["game"]);
    one.steer(&own, 1, 0);
    assert_eq!(one.until("turn")["game"], own["game"]);
    one.state_with(json!({ "state": "playing", "game": own["game"] }));
}
