//! A school day on a small machine. Everyone takes each step at the same moment, beside connections
//! that never finish their requests. Any failure ends the trial.

use std::{
    io::{Cursor, Write},
    net::TcpStream,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};
use tungstenite::Message;
use ureq::{Agent, Body, http::Response};

use crate::{
    kb_in,
    memory_cap::MemoryCap,
    support::{
        server::{Caller, PASSWORD, STEADY, Server},
        socket::connect,
    },
};

const CAP_BYTES: u64 = 512_000_000;
/// Each school is behind one address.
const SCHOOL: usize = 200;
const STALLED: usize = 1000;
/// They are opened again before the server's deadline closes them.
const STALL_FOR: Duration = Duration::from_secs(20);
const PATIENCE: Duration = Duration::from_secs(600);

pub fn one_school() {
    run(SCHOOL);
}

pub fn ten_schools() {
    run(10 * SCHOOL);
}

fn run(users: usize) {
    let cap = MemoryCap::of(CAP_BYTES);
    let script = cap.as_ref().map_or(r#"exec "$@""#.to_owned(), MemoryCap::joining_script);
    let server =
        Server::start_on(None, &["sh", "-c", &script, "sh"], &["--trust-proxy", "127.0.0.1"]);
    println!("  {users} users");
    let is_over = AtomicBool::new(false);
    let together_mb = thread::scope(|scope| {
        scope.spawn(|| stall(&server, &is_over));
        let watcher = scope.spawn(|| peak_together_mb(&server, &is_over));
        let outcome = scope.spawn(|| school_day(&server, users)).join();
        is_over.store(true, Relaxed);
        outcome.expect("something failed");
        watcher.join().unwrap()
    });
    let server_mb = peak_mb(&server);
    println!("    peak: the server {server_mb:.0} MB, and with its children {together_mb:.0} MB");
    match &cap {
        Some(cap) => {
            println!("    under the cap, with the kernel's share: {:.0} MB", cap.peak_mb());
            assert_eq!(cap.processes_killed(), 0);
        }
        None => println!("    no cap was set, since KOB_CGROUP is not"),
    }
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}

fn peak_mb(server: &Server) -> f64 {
    kb_in(&format!("/proc/{}/status", server.id()), "VmHWM:").unwrap() / 1000.0
}

struct Student {
    name: String,
    caller: Caller,
    bot: Value,
}

fn school_day(server: &Server, users: usize) {
    let student = |number: usize| Student {
        name: format!("student{number}"),
        caller: server.guest().with("x-forwarded-for", &format!("192.0.2.{}", 1 + number / SCHOOL)),
        bot: Value::Null,
    };
    let mut students: Vec<_> = (0..users).map(student).collect();
    all_at_once(server, "register", &mut students, |student| _ = student.sign_in("register"));
    all_at_once(server, "sign in", &mut students, |student| {
        let token = student.sign_in("login");
        student.caller = student.caller.with("authorization", &format!("Bearer {token}"));
    });
    all_at_once(server, "open the workshop", &mut students, |student| {
        _ = student.get("/bots/new/edit")
    });
    all_at_once(server, "save five versions", &mut students, Student::save);
    // One in fifty, and the first has the largest picture that is allowed.
    let [largest, usual] = [(8000, 5000), (4000, 3000)].map(photograph);
    all_at_once(server, "upload an avatar", &mut students[..users / 50], |student| {
        let file = if student.name == "student0" { &largest } else { &usual };
        read(
            student
                .caller
                .headed(agent().post(student.caller.url("/api/account/avatar")))
                .send(file),
        );
    });
    all_at_once(server, "play a game", &mut students, |student| student.play());
    all_at_once(server, "export", &mut students, |student| {
        let archive = zip::ZipArchive::new(Cursor::new(student.get("/api/account/export")));
        assert!(archive.unwrap().len() >= 9);
    });
}

fn all_at_once(
    server: &Server,
    step: &str,
    students: &mut [Student],
    take: impl Fn(&mut Student) + Sync,
) {
    let began = Instant::now();
    thread::scope(|scope| {
        for student in students {
            scope.spawn(|| take(student));
        }
    });
    let seconds = began.elapsed().as_secs_f64();
    println!("    {step}: {seconds:.1} s, and the peak so far is {:.0} MB", peak_mb(server));
}

impl Student {
    fn sign_in(&self, endpoint: &str) -> String {
        let form = [("username", &*self.name), ("password", PASSWORD)];
        self.post(&format!("account/{endpoint}"), &form)["token"].as_str().unwrap().to_owned()
    }

    /// Every version differs, so that no cache helps.
    fn save(&mut self) {
        let code =
            |version| format!("{STEADY}\n// {} {version}\n{}", self.name, "// notes\n".repeat(500));
        let id = self.post("bots/create", &[("title", "Mine"), ("code", &code(1))])["id"].take();
        for base in 1..5 {
            let (id, code, base) = (id.to_string(), code(base + 1), base.to_string());
            let form = [("id", &*id), ("title", "Mine"), ("code", &code), ("base_version", &base)];
            self.post("bots/update", &form);
        }
        self.bot = id;
    }

    fn play(&self) {
        let mut socket = connect(&self.caller).unwrap();
        socket.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
        let request = json!({ "type": "play", "bot": self.bot, "opponent": "house:flood" });
        socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let Message::Text(text) = socket.read().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            assert_ne!(message["type"], "error", "{message}");
            if message["type"] == "end" {
                return assert_eq!(message["reason"], "crash", "{message}");
            }
        }
    }

    fn get(&self, path: &str) -> Vec<u8> {
        read(self.caller.headed(agent().get(self.caller.url(path))).call())
    }

    fn post(&self, endpoint: &str, form: &[(&str, &str)]) -> Value {
        let request =
            self.caller.headed(agent().post(self.caller.url(&format!("/api/{endpoint}"))));
        serde_json::from_slice(&read(request.send_form(form.iter().copied()))).unwrap()
    }
}

/// The tests' own gives up too soon for a queue of 2,000.
fn agent() -> Agent {
    Agent::config_builder().timeout_global(Some(PATIENCE)).proxy(None).build().into()
}

fn read(reply: Result<Response<Body>, ureq::Error>) -> Vec<u8> {
    reply.unwrap().body_mut().read_to_vec().unwrap()
}

fn photograph((width, height): (u32, u32)) -> Vec<u8> {
    let sky = RgbImage::from_fn(width, height, |x, y| Rgb([(x / 32) as u8, (y / 20) as u8, 200]));
    let mut jpeg = Cursor::new(Vec::new());
    sky.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    jpeg.into_inner()
}

/// A quarter each: silent, within the headers, within a sign-in, and within a save or an avatar.
fn stall(server: &Server, is_over: &AtomicBool) {
    let user = server.user("stalled");
    let post = |path: &str, header: &str, length: usize| {
        let head = format!("POST /api/{path} HTTP/1.1\r\nHost: kob\r\n{header}");
        format!("{head}Content-Length: {length}\r\n\r\n{}", "x".repeat(15_000))
    };
    let signed_in = format!("Authorization: {}\r\n", user.headers[0].1);
    let beginning = |number: usize| match number % 8 {
        0 | 1 => String::new(),
        2 | 3 => format!("GET / HTTP/1.1\r\nX-Padding: {}", "x".repeat(30_000)),
        4 | 5 => post("account/login", "", 16_000),
        6 => post("bots/spar", &signed_in, 500_000),
        _ => post("account/avatar", &signed_in, 5_000_000),
    };
    let open = |number| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        // The server may have refused it already, for its rate.
        _ = stream.write_all(beginning(number).as_bytes());
        stream
    };
    while !is_over.load(Relaxed) {
        let _streams: Vec<_> = (0..STALLED).map(open).collect();
        let opened_at = Instant::now();
        while !is_over.load(Relaxed) && opened_at.elapsed() < STALL_FOR {
            thread::sleep(Duration::from_millis(100));
        }
    }
}

/// Pages that they share, such as the program's own, count once.
fn peak_together_mb(server: &Server, is_over: &AtomicBool) -> f64 {
    let mut peak_kb = 0.0;
    while !is_over.load(Relaxed) {
        let processes = server.workers().into_iter().chain([server.id() as i32]);
        let shares = processes.filter_map(|id| kb_in(&format!("/proc/{id}/smaps_rollup"), "Pss:"));
        peak_kb = shares.sum::<f64>().max(peak_kb);
        thread::sleep(Duration::from_millis(100));
    }
    peak_kb / 1000.0
}
