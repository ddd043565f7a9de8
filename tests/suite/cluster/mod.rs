//! The services as processes of their own, on real NATS and PostgreSQL.

mod faults;
mod nodes;
mod remote_bots;
mod runners;
mod security;
mod starting;

use serde_json::{Value, json};

use crate::support::{
    server::{Caller, STEADY},
    socket::Socket,
};

/// Timings for a test whose fault has to come while a game is being played.
const SLOW_GAMES: &str = "turn_pace=100";

/// A game between two bots of a user's, on the node that the user is calling.
fn bot_game(user: &Caller, code: &str) -> Socket {
    let socket = user.socket();
    let bot = user.bot(code);
    socket.send(json!({ "type": "play", "opponent": bot, "bot": bot, "walls": 0 }));
    socket
}

/// It remembers, draws on `random`, and gives up after some turns.
fn bot_that_lasts(turns: u32) -> String {
    let steady = STEADY.replace("fn choose", "fn steady");
    format!(
        "{steady}
         fn choose(game) {{
             this.turns = (this.turns ?? 0) + 1;
             let safe = game.safe_moves();
             if this.turns == 1 {{ safe[random(safe.len())] }} else if this.turns <= {turns} {{ steady(game) }}
         }}"
    )
}

/// A game between two users' bots, played on the node that `host` is calling. The host is first.
fn hosted_by(host: &Caller, guest: &Caller) -> [(Socket, Value); 2] {
    let sender = guest.socket();
    let taker = host.socket();
    sender.send(json!({ "type": "challenge", "bot": guest.bot(STEADY), "walls": 0 }));
    let link = sender.until("challenge")["challenge"].take();
    taker.send(json!({ "type": "accept", "challenge": link, "bot": host.bot(STEADY) }));
    [taker, sender].map(|socket| {
        let game = socket.until("game");
        (socket, game)
    })
}

fn stored(user: &Caller, game: &Value) -> Value {
    user.get(&format!("/api/games/get?id={}", game["game"])).ok()
}
