//! Fills a site's database directly, since the API would take hours. The triggers run as always.

use sea_orm::ConnectionTrait;
use sha2::{Digest, Sha256};

use crate::support::{laps::lap, server::Server};

/// The first `with_tokens` users have a [`token`]. One in four has never played, and one in
/// ten has a bot on the ladder. One game in five is such a bot's, against `house:flood`.
pub fn site(flags: &[&str], users: u32, games: u32, with_tokens: u32) -> Server {
    let mut server = Server::start_on(None, &[], flags);
    server.kill();
    let numbers = |count| {
        format!(
            "WITH RECURSIVE numbers (n) AS (SELECT 1 WHERE {count} > 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
        )
    };
    let each_user = numbers(users);
    let each_game = numbers(games);
    let bots = users / 10;
    let active = users / 4 * 3;
    // Two scrambled numbers added together, so that most ratings are near 1500.
    let rating = "1100 + (n * 7919 % 40009 + n * 104729 % 40013) / 100.0";
    let when = "'2026-12-01T08:00:00Z'";
    let map = format!("{0}{1}{0}", "1".repeat(14), "10000000000001".repeat(11));
    let [a, b] = kob_rules::Seat::BOTH
        .map(|seat| (1..=50).map(|turn| lap(seat, turn).digit()).collect::<String>());
    let mut sql = format!(
        "BEGIN;
        {each_user} INSERT INTO users (id, username, username_key, nickname, password_hash, token_epoch,
            created_at, rating, deviation, volatility, wins, draws, losses)
        SELECT n, 'user' || n, 'user' || n, 'User ' || n, '', 0, {when},
            iif(n > {active}, 1500, {rating}), 80, 0.06, 9, 0, 9 FROM numbers;
        INSERT INTO bots (id, owner_id, title, description, version, created_at, updated_at, ladder_version)
        SELECT id, id, 'Bot ' || id, '', 1, {when}, {when}, 1 FROM users WHERE id <= {bots};
        INSERT INTO bot_versions SELECT id, 1, 'fn choose(game) {{ UP }}', NULL, {when} FROM bots;
        INSERT INTO ladder (bot_id, owner_id, version, state, rating, deviation, volatility, wins, draws,
            losses, version_games, recent_forfeits, cpu_seconds)
        SELECT n, n, 1, 'settled', {rating}, 60, 0.06, 9, 0, 9, 60, 0, 0 FROM (SELECT id AS n FROM bots);
        {each_game} INSERT INTO games (id, map, a_steps, b_steps, loser, reason, seed, budget, rated, started_at, kind)
        SELECT n, '{map}', '{a}', '{b}', 'B', 'resign', n, 1000000, true, {when}, iif(n % 5, 'live', 'ladder')
        FROM numbers;
        INSERT INTO game_players (game_id, seat, user_id, rating_before, rating_after, result)
        SELECT id, seat, 1 + (id * 7919 / 5 + seat) % {active}, 1500, 1400 + id % 199, 1 - 2 * seat
        FROM games, (SELECT 0 AS seat UNION SELECT 1) WHERE kind = 'live';
        INSERT INTO game_players (game_id, seat, user_id, bot_id, bot_version, bot_title, rating_before, rating_after, result, kind)
        SELECT id, 0, 1 + id / 5 % {bots}, 1 + id / 5 % {bots}, 1, 'Bot', 1500, 1400 + id % 199, 1, kind
        FROM games WHERE kind = 'ladder';
        INSERT INTO game_players (game_id, seat, house, rating_before, rating_after, result, kind)
        SELECT id, 1, 'flood', 1500, 1400 + id % 199, -1, kind FROM games WHERE kind = 'ladder';"
    );
    for id in 1..=with_tokens {
        let hash: String =
            Sha256::digest(id.to_string()).iter().map(|byte| format!("{byte:02x}")).collect();
        sql += &format!(
            "INSERT INTO personal_tokens VALUES ({id}, {id}, 'Load', '{hash}', {when}, 'all');"
        );
    }
    sql += "COMMIT";
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let file = server.folder.path("kob-data/kob.sqlite");
        let database =
            sea_orm::Database::connect(format!("sqlite://{}", file.display())).await.unwrap();
        database.execute_unprepared(&sql).await.unwrap();
        database.close().await.unwrap();
    });
    server.restart();
    server
}

pub fn token(id: u32) -> String {
    format!("Bearer kob_{id}")
}
