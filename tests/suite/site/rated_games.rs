//! Matchmade games between people.

use serde_json::{Value, json};

use super::{BLUE_CRASH, RED_CRASH, opening, paired};
use crate::support::{
    command::eventually,
    server::{Caller, Server},
};

fn two_users(server: &Server) -> [Caller; 2] {
    ["one", "two"].map(|name| server.user(name))
}

fn in_seat<'a>(users: &'a [Caller; 2], game: &Value, seat: &str) -> &'a Caller {
    users.iter().find(|user| game["players"][seat]["user"] == user.id).unwrap()
}

#[test]
fn a_result_changes_both_ratings_once_and_a_draw_counts() {
    let mut server = Server::start(&[]);
    let users = two_users(&server);
    let [(blue, game), (red, reds)] = paired(users.each_ref());
    blue.steer(&game, 1, BLUE_CRASH);
    red.steer(&game, 1, opening(&reds));
    let end = red.until("end");
    // Glicko-2 from 1500 with a deviation of 350.
    let changes =
        json!({ "a": { "before": 1500, "after": 1338 }, "b": { "before": 1500, "after": 1662 } });
    assert_eq!(
        json!([end["loser"], end["reason"], end["ratings"]]),
        json!(["A", "crash", changes])
    );
    assert_eq!(blue.until("end"), end);
    blue.ask("resign", &game);
    blue.refused("game_not_live");

    server.restart();
    let users = users.map(|user| user.at(&server));
    let loser = in_seat(&users, &game, "a");
    let winner = in_seat(&users, &game, "b");
    assert_eq!([loser.rating(), winner.rating()], [1338, 1662]);

    let [(blue, game), (red, _)] = paired(users.each_ref());
    blue.steer(&game, 1, BLUE_CRASH);
    red.steer(&game, 1, RED_CRASH);
    assert_eq!(blue.until("end")["loser"], "all");
    assert!(loser.rating() > 1338 && winner.rating() < 1662);
    let top = &winner.get("/api/rankings/players").ok()["items"][0];
    assert_eq!(
        json!([top["id"], top["games"], top["wins"], top["draws"]]),
        json!([winner.id, 2, 1, 1])
    );
}

#[test]
fn tabs_share_one_place_in_the_queue_which_goes_with_the_last_of_them() {
    let server = Server::with_timings("range_step=500");
    let [user, other] = two_users(&server);
    let tabs = [user.socket(), user.socket()];
    let queue = json!({ "type": "queue", "bot": null });
    tabs.iter().for_each(|tab| tab.send(queue.clone()));
    eventually("the range to widen", || (tabs[1].until("queued")["range"] == 20).then_some(()));
    assert!(tabs[0].so_far().iter().all(|message| message["type"] == "queued"));

    tabs[0].send(json!({ "type": "leave_queue" }));
    tabs[1].until("idle");
    tabs[1].send(queue.clone());
    tabs[1].until("queued");
    drop(tabs);
    eventually("the place to go", || user.socket().so_far().is_empty().then_some(()));

    let late = other.socket();
    late.send(queue);
    assert!(
        [0, 1]
            .iter()
            .flat_map(|_| late.through("queued"))
            .all(|message| message["type"] == "queued")
    );
}

#[test]
fn a_player_who_drops_gets_grace_and_comes_back_to_the_exact_position() {
    let server = Server::with_timings("turn_clock=3000");
    let users = two_users(&server);
    let [(blue, game), (red, reds)] = paired(users.each_ref());
    blue.steer(&game, 1, opening(&game));
    red.steer(&game, 1, opening(&reds));
    blue.until("turn");
    drop(blue);
    let away = red.until("presence");
    assert!(
        away["away"]["a"].as_u64() > Some(15_000) && away["deadline_ms"].as_u64() > Some(15_000)
    );

    let blue = in_seat(&users, &game, "a").socket();
    let again = blue.until("game");
    let steps = [&game, &reds].map(|game| opening(game).to_string());
    assert_eq!(json!([again["seat"], again["turn"]]), json!(["A", 2]));
    assert_eq!(json!([again["record"]["a_steps"], again["record"]["b_steps"]]), json!(steps));
    assert_eq!(red.until("presence")["away"], json!({ "a": null, "b": null }));

    drop(blue);
    assert_eq!(red.until("presence")["away"]["a"], 0);
    red.steer(&game, 2, 0);
    let end = red.until("end");
    assert_eq!(json!([end["loser"], end["reason"]]), json!(["A", "timeout"]));
}

#[test]
fn a_line_that_dies_silently_gets_grace_too() {
    let server = Server::with_timings("player_ping=100,player_silence=1000");
    let [deaf, other] = two_users(&server);
    let mut unread = crate::support::socket::connect(&deaf).unwrap();
    let queue = json!({ "type": "queue", "bot": null });
    unread.send(queue.to_string().into()).unwrap();
    let socket = other.socket();
    socket.send(queue);
    assert!(socket.until("presence")["deadline_ms"].as_u64() > Some(15_000));
}
