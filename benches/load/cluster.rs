//! What runners add to the ladder, what NATS adds to a turn, and what each service spends on a game.

use std::{
    fs,
    time::{Duration, Instant},
};

use futures::StreamExt;
use kob_rules::{Map, PositionLine, Record, Seat, Seed, WallCount};

use crate::{
    quantile_ms,
    support::{
        cluster::{Cluster, until_overview_has},
        command::processes,
        server::{Caller, STEADY, Server},
    },
};

const SEARCHING_BOT: &str = include_str!("../../crates/engine/src/house/strategist.rhai");
const ROUNDS: usize = 6;
const WINDOW: Duration = Duration::from_secs(20);
const LONE_TURNS: usize = 2000;

pub fn run() {
    delay();
    scaling();
    costs();
}

/// The same request to a single server and to a node, in turn, both on PostgreSQL.
fn delay() {
    let cluster = Cluster::new();
    let single = Server::start_on(Some(cluster.postgres.as_ref().unwrap().database()), &[], &[]);
    let node = cluster.node();
    let _runner = cluster.runner();
    let record = Record::new(Map::generate(Seed::default(), WallCount::STANDARD));
    let position = PositionLine::new(&record, Seat::A).to_string();
    let users = [single.admin("author"), node.admin("author")];
    until_overview_has(&users[1], "runner_cores", 1);
    for bytes in [1_000, 60_000] {
        let code = format!("fn choose(game) {{ UP }} // {}", "x".repeat(bytes));
        let bots = users.each_ref().map(|user| user.bot(&code).to_string());
        let mut times = [Vec::new(), Vec::new()];
        for side in (0..2 * LONE_TURNS).map(|count| count % 2) {
            let began = Instant::now();
            users[side]
                .post("/api/bots/spar", &[("id", &bots[side]), ("position", &position)])
                .ok();
            times[side].push(began.elapsed());
        }
        for share in [0.5, 0.99] {
            let [alone, by_nats] = times.each_mut().map(|times| quantile_ms(times, share));
            println!(
                "  a {bytes} byte bot, quantile {share}: {alone:.2} ms alone, {by_nats:.2} ms by NATS, {:.2} ms more",
                by_nats - alone
            );
        }
    }
}

/// Puts a bot on the ladder for each of some new users, and gives an admin.
fn fill_ladder(node: &Server, users: usize, code: &str) -> Caller {
    for number in 0..users {
        let user = node.user(&format!("author{number}"));
        user.post("/api/ladder/enter", &[("bot", &user.bot(code).to_string())]).ok();
    }
    node.admin("admin")
}

/// The ladder with one runner, and with two.
fn scaling() {
    let cluster = Cluster::new();
    let node = cluster.node();
    let _matchmaker = cluster.matchmaker();
    let _first = cluster.runner();
    let admin = fill_ladder(&node, 8, SEARCHING_BOT);
    let mut totals = [Throughput::default(); 2];
    for _ in 0..ROUNDS {
        until_overview_has(&admin, "runner_cores", 1);
        let one = throughput(&cluster);
        let _second = cluster.runner();
        until_overview_has(&admin, "runner_cores", 2);
        let two = throughput(&cluster);
        compare("a round", [one, two]);
        for (total, round) in totals.iter_mut().zip([one, two]) {
            total.turns += round.turns / ROUNDS as f64;
            total.operations += round.operations / ROUNDS as f64;
        }
    }
    compare("in all", totals);
    let games = admin.all("/api/games/list?");
    let turns: u64 = games.iter().map(|game| game["turns"].as_u64().unwrap()).sum();
    println!("  {} games, of {} turns each", games.len(), turns / games.len() as u64);
}

fn compare(what: &str, [one, two]: [Throughput; 2]) {
    println!(
        "  {what}: {:.1} and {:.1} turns a second, ratio {:.2}; {:.1} and {:.1} million operations, ratio {:.2}",
        one.turns,
        two.turns,
        two.turns / one.turns,
        one.operations / 1e6,
        two.operations / 1e6,
        two.operations / one.operations,
    );
}

/// Bots that hardly think, so that all the time is the cluster's own.
fn costs() {
    let cluster = Cluster::new();
    let node = cluster.node();
    let matchmaker = cluster.matchmaker();
    let admin = node.admin("organiser");
    let runner = cluster.runner();
    let deadline = (time::OffsetDateTime::now_utc() + time::Duration::DAY)
        .format(&time::format_description::well_known::Rfc3339);
    let form = [("name", "Costs"), ("deadline", &deadline.unwrap()), ("games_per_pairing", "20")];
    let made = admin.post("/api/tournaments/create", &form).ok();
    let id = made["id"].to_string();
    let key = made["key"].as_str().unwrap();
    // As long as a real searching bot, since its code travels with each turn.
    let code = format!("{STEADY}\n// {}", "x".repeat(8000));
    for number in 0..30 {
        let user = node.user(&format!("author{number}"));
        let bot = user.bot(&code).to_string();
        user.post("/api/tournaments/enter", &[("id", &id), ("key", key), ("bot", &bot)]).ok();
    }
    admin.post("/api/tournaments/start", &[("id", &id)]).ok();

    let postgres = cluster.postgres.as_ref().unwrap().id() as i32;
    let backends = || processes().into_iter().filter(|&(_, parent)| parent == postgres);
    let usage = || Usage {
        services: [matchmaker.id(), cluster.nats().id(), runner.id()].map(cpu_seconds),
        games: admin.get("/api/games/list").ok()["total"].as_f64().unwrap(),
        postgres_seconds: backends().map(|(id, _)| cpu_seconds(id as u32)).sum(),
    };
    let before = usage();
    let turns = throughput(&cluster).turns;
    let after = usage();
    let games = (after.games - before.games) / WINDOW.as_secs_f64();
    println!("  with idle bots and one worker: {turns:.0} turns and {games:.1} games a second");
    for (index, name) in ["the matchmaker", "NATS", "the runner's parent"].into_iter().enumerate() {
        let share = (after.services[index] - before.services[index]) / WINDOW.as_secs_f64();
        println!("  {name}: {:.0} µs of CPU a turn", share / turns * 1e6);
    }
    println!(
        "  PostgreSQL: {:.1} ms of CPU a game",
        (after.postgres_seconds - before.postgres_seconds) / (after.games - before.games) * 1e3
    );
}

/// Running totals.
struct Usage {
    /// The CPU seconds of the matchmaker, NATS and the runner's parent process.
    services: [f64; 3],
    postgres_seconds: f64,
    games: f64,
}

/// Both are per second. Some turns are a whole search and some are forced, so operations vary less.
#[derive(Clone, Copy, Default)]
struct Throughput {
    turns: f64,
    operations: f64,
}

/// It listens in on the answers, since a game is too long a unit to count in.
#[tokio::main(flavor = "current_thread")]
async fn throughput(cluster: &Cluster) -> Throughput {
    let nats = async_nats::connect(cluster.url()).await.unwrap();
    let answers = nats.subscribe("kob.*.answers.*").await.unwrap();
    let answers: Vec<_> = answers.take_until(tokio::time::sleep(WINDOW)).collect().await;
    let mut throughput = Throughput::default();
    for answer in answers {
        let answer: serde_json::Value = serde_json::from_slice(&answer.payload).unwrap();
        if let Some(report) = answer.pointer("/Finished/Ok/Played/0") {
            throughput.turns += 1.0 / WINDOW.as_secs_f64();
            throughput.operations += report["ops"].as_f64().unwrap() / WINDOW.as_secs_f64();
        }
    }
    throughput
}

fn cpu_seconds(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let fields = stat.rsplit_once(')').unwrap_or_default().1.split_whitespace();
    // User and system time, in hundredths of a second.
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}
