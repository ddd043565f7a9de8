//! Many page requests, of which a tenth are given up at some point before their end.

use std::{
    io::Write,
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use crate::{
    resident_kb, scale, seed,
    support::server::{Server, agent},
};

const STAGES: usize = 10;
const REQUESTS_A_STAGE: usize = 10_000;
const CLIENTS: usize = 8;
const PATHS: [&str; 11] = [
    "/play",
    "/games",
    "/games/7",
    "/rankings",
    "/rankings/bots",
    "/players/2",
    "/bots",
    "/bots/1",
    "/bots/1/edit",
    "/settings",
    "/docs",
];

pub fn run() {
    let server = &seed::site(&[], 1000, 10_000, 1);
    let began = Instant::now();
    for stage in 1..=STAGES {
        thread::scope(|scope| {
            for client in 0..CLIENTS {
                scope.spawn(move || ask(server, (client..REQUESTS_A_STAGE).step_by(CLIENTS)));
            }
        });
        println!(
            "  after {}: {:.1} MB",
            stage * REQUESTS_A_STAGE,
            resident_kb(server.id()) / 1000.0
        );
    }
    let rate = (STAGES * REQUESTS_A_STAGE) as f64 / began.elapsed().as_secs_f64();
    let log = server.log();
    println!(
        "  {rate:.0} a second; {} panics; {} errors logged",
        log.matches("panicked").count(),
        log.matches("ERROR").count()
    );
    let first_panic = log.lines().skip_while(|line| !line.contains("panicked")).take(4);
    for line in first_panic {
        println!("  {line}");
    }
}

fn ask(server: &Server, numbers: impl Iterator<Item = usize>) {
    let agent = agent();
    for (count, number) in numbers.enumerate() {
        let path = PATHS[number % PATHS.len()];
        if count % 10 > 0 {
            scale::time(&agent, server, path);
            continue;
        }
        // This one is given up, after a delay that varies up to 4 ms.
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: kob\r\nAuthorization: {}\r\n\r\n",
            seed::token(1)
        );
        stream.write_all(request.as_bytes()).unwrap();
        thread::sleep(Duration::from_micros(number as u64 * 37 % 4000));
    }
}
