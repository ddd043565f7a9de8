use serde_json::{Value, json};

use super::in_seat_order;
use crate::support::server::{Caller, Server};

fn admitted_guest(server: &Server, link: &Value) -> Caller {
    let reply = server.guest().post("/api/account/guest", &[("challenge", link.as_str().unwrap())]);
    server.guest().with("cookie", reply.header("set-cookie").split(';').next().unwrap())
}

#[test]
fn a_link_outlasts_its_senders_socket_and_leads_to_a_game_and_a_rematch() {
    let server = Server::start(&[]);
    let host = server.user("host");
    let socket = host.socket();
    socket.send(json!({ "type": "challenge", "walls": 6 }));
    let link = socket.until("challenge")["challenge"].take();
    let accept = json!({ "type": "accept", "challenge": link });
    socket.send(accept.clone());
    socket.refused("own_challenge");
    socket.send_frame(tungstenite::Message::Close(None));
    socket.closed();

    let guest = admitted_guest(&server, &link);
    let late = admitted_guest(&server, &link).socket();
    let friend = guest.socket();
    friend.send(accept.clone());
    assert_eq!(friend.until("waiting")["on"], "opponent");
    let [(blue, game), (red, _)] = in_seat_order([host.socket(), friend]);
    assert_eq!(game["record"]["map"].as_str().unwrap().matches('1').count(), 50 + 6);
    late.send(accept);
    late.refused("challenge_gone");
    late.ask("watch", &game);
    late.refused("sign_in_required");
    guest.get("/api/games/list").refused(401, "sign_in_required");

    blue.ask("resign", &game);
    assert_eq!(red.until("end")["ratings"], Value::Null);
    late.ask("rematch", &game);
    late.refused("rematch_gone");
    blue.ask("rematch", &game);
    assert_eq!(red.until("rematch")["seat"], "A");
    red.ask("rematch", &game);
    let again = red.until("game");
    assert!(again["seat"] == "A" && again["game"] != game["game"] && again["rated"] == false);
    assert_eq!(host.rating(), 1500);
}

#[test]
fn a_cancelled_or_made_up_link_admits_nobody() {
    let server = Server::start(&[]);
    let socket = server.user("host").socket();
    socket.send(json!({ "type": "challenge" }));
    let link = socket.until("challenge")["challenge"].take();
    socket.send(json!({ "type": "cancel_challenge" }));
    socket.until("idle");
    for link in [link.as_str().unwrap(), "made-up"] {
        server
            .guest()
            .post("/api/account/guest", &[("challenge", link)])
            .refused(400, "challenge_gone");
    }
}
