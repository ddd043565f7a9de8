//! The sample's live games.

use serde_json::{Value, json};

use super::{
    accounts::{BANNED, DELETED, STUDENT1, STUDENT2, STUDENT3, STUDENT4, TEACHER},
    bots::Bots,
    sample_site::{SampleSite, text_of},
};
use crate::{releases::record::bots::HOUSE_BOTS, support::socket::Socket};

/// From either start, these lead into the border.
const SEAT_A_CRASH: i64 = 3;
const SEAT_B_CRASH: i64 = 1;

/// A socket whose game has started.
pub struct Player {
    socket: Socket,
    game: Value,
}

impl Player {
    fn once_seated(socket: Socket) -> Self {
        let game = socket.until("game");
        Self { socket, game }
    }

    fn crash(&self) {
        let direction = if self.game["seat"] == "A" { SEAT_A_CRASH } else { SEAT_B_CRASH };
        self.socket.steer(&self.game, 1, direction);
    }

    fn resign(&self) {
        self.socket.ask("resign", &self.game);
        self.expect_end("resign");
    }

    /// Gives the `end` message.
    pub fn end(&self) -> Value {
        self.socket.until("end")
    }

    #[track_caller]
    fn expect_end(&self, reason: &str) {
        assert_eq!(self.end()["reason"], reason);
    }
}

/// Gives the token of the guest who played.
pub fn play_finished_games(site: &SampleSite, bots: &Bots) -> String {
    play_rated_games(site, bots);
    play_unrated_games(site, bots);
    play_a_guest(site)
}

/// The game lasts until its first turn times out, if the player is kept.
pub fn start_a_game(site: &SampleSite) -> Player {
    play(site, TEACHER, json!("house:random"), None)
}

/// With no `bot`, the user steers by hand.
pub fn play(site: &SampleSite, username: &str, opponent: Value, bot: Option<i64>) -> Player {
    let socket = site.user(username).socket();
    socket.send(json!({ "type": "play", "opponent": opponent, "bot": bot }));
    Player::once_seated(socket)
}

/// Each pair starts with equal ratings, so that the matchmaker does not wait.
fn play_rated_games(site: &SampleSite, bots: &Bots) {
    let drawn = queue(site, [(STUDENT1, None), (STUDENT2, None)]);
    drawn.iter().for_each(Player::crash);
    assert_eq!(drawn[0].end()["loser"], "all");

    let [_winner, loser] = queue(site, [(STUDENT1, None), (DELETED, None)]);
    loser.resign();

    let [_winner, loser] = queue(site, [(STUDENT2, None), (BANNED, None)]);
    loser.resign();

    let fielded = [(STUDENT3, Some(bots.paused_by_admin)), (STUDENT4, Some(bots.to_delete))];
    queue(site, fielded)[0].expect_end("crash");
}

fn play_unrated_games(site: &SampleSite, bots: &Bots) {
    for name in HOUSE_BOTS {
        play(site, TEACHER, json!(format!("house:{name}")), None).resign();
    }
    play(site, STUDENT1, json!("house:flood"), None).expect_end("timeout");
    // The same user in both seats, the same bot in both seats, and another user's shared bot.
    play(site, STUDENT1, json!(bots.shared), Some(bots.versioned)).expect_end("crash");
    play(site, STUDENT1, json!(bots.shared), Some(bots.shared)).expect_end("crash");
    play(site, STUDENT2, json!(bots.shared), Some(bots.settled)).expect_end("crash");
}

fn play_a_guest(site: &SampleSite) -> String {
    let host = site.user(STUDENT1).socket();
    host.send(json!({ "type": "challenge", "walls": 6 }));
    let challenge = text_of(&host.until("challenge")["challenge"]);

    let admitted = site.server.guest().post("/api/account/guest", &[("challenge", &challenge)]);
    let cookie = admitted.header("set-cookie").split(';').next().unwrap();
    let guest = site.server.guest().with("cookie", cookie).socket();
    guest.send(json!({ "type": "accept", "challenge": challenge }));
    Player::once_seated(guest).resign();
    cookie.split_once('=').unwrap().1.to_owned()
}

/// Each is a username, and a bot to play in their place.
fn queue(site: &SampleSite, entries: [(&str, Option<i64>); 2]) -> [Player; 2] {
    let sockets = entries.map(|(username, bot)| {
        let socket = site.user(username).socket();
        socket.send(json!({ "type": "queue", "bot": bot }));
        socket
    });
    sockets.map(Player::once_seated)
}
