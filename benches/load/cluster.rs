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

const SEARCHING: &str = include_str!("../../crates/engine/src/house/strategist.rhai");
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
    let (node, _runner) = (cluster.node(), cluster.runner());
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
            let [alone, far] = times.each_mut().map(|times| quantile_ms(times, share));
            println!(
                "  a {bytes} byte bot, quantile {share}: {alone:.2} ms alone, {far:.2} ms by NATS, {:.2} ms more",
                far - alone
            );
        }
    }
}

fn enter(node: &Server, users: usize, code: &str) -> Caller {
    for number in 0..users {
        let user = node.user(&format!("author{number}"));
        user.post("/api/ladder/enter", &[("bot", &user.bot(code).to_string())]).ok();
    }
    node.admin("admin")
}

fn scaling() {
    let cluster = Cluster::new();
    let (node, _matchmaker, _first) = (cluster.node(), cluster.matchmaker(), cluster.runner());
    let admin = enter(&node, 8, SEARCHING);
    let mut totals = [Pace::default(); 2];
    for _ in 0..ROUNDS {
        until_overview_has(&admin, "runner_cores", 1);
        let one = pace(&cluster);
        let _second = cluster.runner();
        until_overview_has(&admin, "runner_cores", 2);
        let two = pace(&cluster);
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

fn compare(what: &str, [one, two]: [Pace; 2]) {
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
    let (node, matchmaker) = (cluster.node(), cluster.matchmaker());
    let admin = node.admin("organiser");
    let runner = cluster.runner();
    let deadline = (time::OffsetDateTime::now_utc() + time::Duration::DAY)
        .format(&time::format_description::well_known::Rfc3339);
    let form = [("name", "Costs"), ("deadline", &deadline.unwrap()), ("games_per_pairing", "20")];
    let made = admin.post("/api/tournaments/create", &form).ok();
    let (id, key) = (made["id"].to_string(), made["key"].as_str().unwrap());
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
    let spent = || {
        let own = [matchmaker.id(), cluster.nats().id(), runner.id()].map(cpu_seconds);
        let games = admin.get("/api/games/list").ok()["total"].as_f64().unwrap();
        (own, backends().map(|(id, _)| cpu_seconds(id as u32)).sum::<f64>(), games)
    };
    let (before, turns, after) = (spent(), pace(&cluster).turns, spent());
    let games = (after.2 - before.2) / WINDOW.as_secs_f64();
    println!("  with idle bots and one worker: {turns:.0} turns and {games:.1} games a second");
    for (index, name) in ["the matchmaker", "NATS", "the runner's parent"].into_iter().enumerate() {
        let share = (after.0[index] - before.0[index]) / WINDOW.as_secs_f64();
        println!("  {name}: {:.0} µs of CPU a turn", share / turns * 1e6);
    }
    println!(
        "  PostgreSQL: {:.1} ms of CPU a game",
        (after.1 - before.1) / (after.2 - before.2) * 1e3
    );
}

/// In a second. Some turns are a whole search and some are forced, so operations vary less.
#[derive(Clone, Copy, Default)]
struct Pace {
    turns: f64,
    operations: f64,
}

/// It listens in on the answers, since a game is too long a unit to count in.
#[tokio::main(flavor = "current_thread")]
async fn pace(cluster: &Cluster) -> Pace {
    let nats = async_nats::connect(cluster.url()).await.unwrap();
    let answers = nats.subscribe("kob.*.answers.*").await.unwrap();
    let answers: Vec<_> = answers.take_until(tokio::time::sleep(WINDOW)).collect().await;
    let mut pace = Pace::default();
    for answer in answers {
        let answer: serde_json::Value = serde_json::from_slice(&answer.payload).unwrap();
        if let Some(report) = answer.pointer("/Finished/Ok/Played/0") {
            pace.turns += 1.0 / WINDOW.as_secs_f64();
            pace.operations += report["ops"].as_f64().unwrap() / WINDOW.as_secs_f64();
        }
    }
    pace
}

fn cpu_seconds(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let fields = stat.rsplit_once(')').unwrap_or_default().1.split_whitespace();
    // User and system time, in hundredths.
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}
