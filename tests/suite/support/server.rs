//! A real server on a free port, and people who call it.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
};

use sea_orm::ConnectionTrait;
use serde_json::Value;
use ureq::{Agent, http};

use super::{
    TIMINGS,
    cluster::{Disguised, disguised_as_a_server},
    command::{Folder, KOB, PATIENCE, Ran, eventually, processes},
    postgres,
    service::signal,
    socket::Socket,
};

pub const PASSWORD: &str = "correct horse";
/// Survives for dozens of turns, and costs next to nothing.
pub const STEADY: &str = include_str!("../../../crates/engine/src/house/flood.rhai");

pub struct Server {
    process: Child,
    line: Vec<String>,
    /// `None` for SQLite, in the folder.
    pub database: Option<String>,
    pub address: String,
    pub folder: Folder,
    pub rest: Option<Box<Disguised>>,
}

impl Server {
    /// On SQLite, unless `KOB_TEST_POSTGRES` names a server. With `KOB_TEST_CLUSTER` too, it is a
    /// whole cluster.
    pub fn start(flags: &[&str]) -> Self {
        if std::env::var_os("KOB_TEST_CLUSTER").is_some() {
            return disguised_as_a_server(flags);
        }
        Self::start_on(postgres::database_if_asked_for(), &[], flags)
    }

    pub fn with_timings(changes: &str) -> Self {
        Self::start(&["--timings", &timings(changes)])
    }

    /// `wrapper` is a command that ends by becoming the one that follows it.
    pub fn start_on(database: Option<String>, wrapper: &[&str], flags: &[&str]) -> Self {
        let line = [wrapper, &[KOB, "serve", "--listen", "127.0.0.1:0"], flags].concat();
        let mut line: Vec<_> = line.into_iter().map(str::to_owned).collect();
        line.extend(database.iter().map(|url| format!("--database={url}")));
        let folder = Folder::with(&[]);
        let (process, address) = launch(&folder, &line);
        Self { process, line, database, address, folder, rest: None }
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }

    pub fn signal(&self, name: &str) {
        signal(name, self.id());
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        eventually("the server to stop", || self.process.try_wait().unwrap()).code()
    }

    /// As after a crash. The address changes.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = launch(&self.folder, &self.line);
    }

    /// As after a crash, at the same address.
    pub fn restart_in_place(&mut self) {
        let listen = self.line.iter().position(|word| word == "--listen").unwrap() + 1;
        self.line[listen] = self.address.clone();
        self.restart();
    }

    /// The same, without some of the flags that it was started with.
    pub fn restart_without(&mut self, flags: &[&str]) {
        self.line.retain(|word| !flags.contains(&word.as_str()));
        self.restart();
    }

    #[track_caller]
    pub fn await_health(&self, status: u16) {
        eventually("a change of health", || {
            (self.guest().get("/healthz").status == status).then_some(())
        });
    }

    pub fn log(&self) -> String {
        self.folder.read("log")
    }

    /// Runs a command on this server's data.
    pub fn kob(&self, line: &str) -> Ran {
        let database = self.database.iter().map(|url| format!(" --database {url}"));
        self.folder.kob(&format!("{line}{}", database.collect::<String>()))
    }

    /// Changes this server's database behind its back.
    pub fn execute_sql(&self, statement: &str) {
        let file = format!("sqlite://{}", self.folder.path("kob-data/kob.sqlite").display());
        execute_sql(self.database.as_ref().unwrap_or(&file), statement);
    }

    pub fn admin(&self, name: &str) -> Caller {
        let admin = self.user(name);
        self.kob(&format!("user admin {name}")).succeeded();
        admin
    }

    pub fn login(&self, name: &str, password: &str) -> Reply {
        self.guest().post("/api/account/login", &[("username", name), ("password", password)])
    }

    pub fn bearer(&self, token: &Value) -> Caller {
        self.guest().with("authorization", &format!("Bearer {}", token.as_str().unwrap()))
    }

    pub fn workers(&self) -> Vec<i32> {
        let children = processes().into_iter();
        children
            .filter(|&(_, parent)| parent == self.process.id() as i32)
            .map(|(id, _)| id)
            .collect()
    }

    pub fn guest(&self) -> Caller {
        Caller { address: self.address.clone(), headers: Vec::new(), id: 0 }
    }

    pub fn user(&self, name: &str) -> Caller {
        let form = [("username", name), ("password", PASSWORD)];
        let session = self.guest().post("/api/account/register", &form).ok();
        Caller { id: session["user"]["id"].as_i64().unwrap(), ..self.bearer(&session["token"]) }
    }
}

pub fn execute_sql(url: &str, statement: &str) {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let database = sea_orm::Database::connect(url).await.unwrap();
        database.execute_unprepared(statement).await.unwrap();
        database.close().await.unwrap();
    });
}

/// A value for `--timings`: the tests' usual ones, with some changes.
pub fn timings(changes: &str) -> String {
    format!("{TIMINGS},{changes}")
}

/// Gives the process, and the address at which it listens.
fn launch(folder: &Folder, line: &[String]) -> (Child, String) {
    let log = File::options().create(true).append(true).open(folder.path("log")).unwrap();
    let mut process = Command::new(&line[0])
        .args(&line[1..])
        .env_clear()
        .env("KOB_TIMINGS", TIMINGS)
        .current_dir(&folder.0)
        .stderr(log)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();

    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let (sender, first_line) = mpsc::channel();
    thread::spawn(move || sender.send(lines.next()));
    if let Ok(Some(Ok(greeting))) = first_line.recv_timeout(PATIENCE)
        && let Some((_, address)) = greeting.split_once("http://")
    {
        return (process, address.to_owned());
    }
    _ = process.kill();
    _ = process.wait();
    panic!("the server did not start:\n{}", folder.read("log"));
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("The server's log:\n{}", self.log());
        }
    }
}

#[derive(Clone)]
pub struct Caller {
    pub address: String,
    pub headers: Vec<(&'static str, String)>,
    pub id: i64,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    headers: http::HeaderMap,
    pub text: String,
    pub bytes: Vec<u8>,
}

impl Caller {
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut caller = self.clone();
        caller.headers.push((name, value.to_owned()));
        caller
    }

    /// The same person, after a restart.
    pub fn at(&self, server: &Server) -> Self {
        Self { address: server.address.clone(), ..self.clone() }
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.headed(agent().get(self.url(path))).call().unwrap()).unwrap()
    }

    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        self.try_post(path, form).unwrap()
    }

    /// `None` if no whole reply comes.
    pub fn try_post(&self, path: &str, form: &[(&str, &str)]) -> Option<Reply> {
        let request = self.headed(agent().post(self.url(path)));
        Reply::read(request.send_form(form.iter().copied()).ok()?)
    }

    pub fn preflight(&self, path: &str) -> Reply {
        Reply::read(self.headed(agent().options(self.url(path))).call().unwrap()).unwrap()
    }

    pub fn upload(&self, path: &str, file: &[u8]) -> Reply {
        Reply::read(self.headed(agent().post(self.url(path))).send(file).unwrap()).unwrap()
    }

    /// The items on every page of a list. `path` has a query already.
    pub fn all(&self, path: &str) -> Vec<Value> {
        let page =
            |page| self.get(&format!("{path}&page={page}")).ok()["items"].as_array().cloned();
        let mut items: Vec<_> = (1..)
            .map_while(|number| page(number).filter(|items| !items.is_empty()))
            .flatten()
            .collect();
        // A list that grows meanwhile pushes items on to the next page.
        let mut seen = std::collections::HashSet::new();
        items.retain(|item| seen.insert(item["id"].to_string()));
        items
    }

    pub fn bot(&self, code: &str) -> i64 {
        let bot = self.post("/api/bots/create", &[("title", "Bot"), ("code", code)]).ok();
        bot["id"].as_i64().unwrap()
    }

    pub fn save(&self, id: &str, code: &str, base_version: i32) {
        let base = base_version.to_string();
        let form = [("id", id), ("title", "Bot"), ("code", code), ("base_version", &base)];
        self.post("/api/bots/update", &form).ok();
    }

    pub fn rating(&self) -> i64 {
        self.get("/api/account/me").ok()["rating"].as_i64().unwrap()
    }

    pub fn socket(&self) -> Socket {
        Socket::open(self).unwrap()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn headed<B>(&self, request: ureq::RequestBuilder<B>) -> ureq::RequestBuilder<B> {
        self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value))
    }
}

pub fn agent() -> Agent {
    Agent::config_builder()
        .timeout_global(Some(PATIENCE))
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(None)
        .build()
        .into()
}

impl Reply {
    fn read(response: http::Response<ureq::Body>) -> Option<Self> {
        let (head, mut body) = response.into_parts();
        let bytes = body.with_config().limit(u64::MAX).read_to_vec().ok()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Some(Self { status: head.status.as_u16(), headers: head.headers, text, bytes })
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn all_headers(&self, name: &str) -> Vec<&str> {
        self.headers.get_all(name).iter().map(|value| value.to_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (200, "application/json"),
            "{self:?}"
        );
        serde_json::from_str(&self.text).unwrap()
    }

    /// Gives the field at fault, if the error names one.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> Option<String> {
        let error: Value = serde_json::from_str(&self.text).unwrap_or_default();
        assert_eq!((self.status, error["code"].as_str()), (status, Some(code)), "{self:?}");
        assert!(!error["message"].as_str().unwrap().is_empty());
        error["field"].as_str().map(str::to_owned)
    }
}
