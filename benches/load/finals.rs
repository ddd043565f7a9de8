//! The largest Swiss, and a hall that follows its show.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use time::{OffsetDateTime, format_description::well_known::Rfc3339};

use crate::{quantile_ms, support::server::Server};

const ENTRANTS: usize = 1024;
const GIVE_UP_AFTER: Duration = Duration::from_secs(600);

/// The accounts are made by SQL, since one address may register only so often.
fn fill(server: &Server, tournament: &str) {
    server.execute_sql(&format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {ENTRANTS})
        INSERT INTO users (username, username_key, nickname, password_hash, token_epoch, rating, deviation,
            volatility, wins, draws, losses, created_at)
        SELECT 'u' || n, 'u' || n, 'u' || n, '', 0, 1500, 350, 0.06, 0, 0, 0, created_at FROM numbers, users;
        INSERT INTO entrants (tournament_id, user_id, bot_id, title, version, code, game_seconds, is_removed)
        SELECT {tournament}, id, id, 'Bot', 1,
            'fn choose(game) {{ let moves = game.safe_moves(); moves[random(moves.len())] }}', 0, false
        FROM users WHERE id > 1"
    ));
}

pub fn run() {
    let server = Server::start(&[]);
    let organiser = server.user("organiser");
    let deadline =
        (OffsetDateTime::now_utc() + Duration::from_secs(3600)).format(&Rfc3339).unwrap();
    let form = [
        ("name", "Open"),
        ("deadline", &deadline),
        ("games_per_pairing", "2"),
        ("format", "swiss"),
    ];
    let id = organiser.post("/api/tournaments/create", &form).ok()["id"].to_string();
    fill(&server, &id);

    let began = Instant::now();
    organiser.post("/api/tournaments/start", &[("id", &id)]).ok();
    let mut estimates = Vec::new();
    let games = loop {
        sleep(Duration::from_secs(2));
        let view = organiser.get(&format!("/api/tournaments/get?id={id}")).ok();
        if view["phase"] == "finished" {
            break view["games_played"].clone();
        }
        estimates.push((began.elapsed().as_secs_f64(), view["seconds_left"].as_f64().unwrap()));
        assert!(began.elapsed() < GIVE_UP_AFTER);
    };
    let took = began.elapsed().as_secs_f64();
    println!("  a Swiss of {ENTRANTS}, {games} games: {took:.0} s");
    let ratios =
        estimates.iter().filter(|(at, _)| *at < 0.75 * took).map(|(at, left)| left / (took - at));
    let (low, high) =
        ratios.fold((f64::MAX, 0.0), |(low, high), ratio| (ratio.min(low), ratio.max(high)));
    println!(
        "  its estimate over the time that was left, in the first three quarters: {low:.2} to {high:.2}"
    );

    for step in ["0", "1"] {
        organiser
            .post("/api/tournaments/move_show", &[("id", &id), ("step", step), ("to", "next")])
            .ok();
    }
    let ask = |_| {
        let began = Instant::now();
        assert_eq!(organiser.get(&format!("/api/tournaments/show?id={id}")).status, 200);
        began.elapsed()
    };
    let mut times: Vec<_> = (0..2000).map(ask).collect();
    println!("  a follower's request during a game: median {:.2} ms", quantile_ms(&mut times, 0.5));
}
