//! A real cluster on loopback. `scripts/test` puts nats-server on the PATH.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    process::Command,
    thread,
};

use super::{
    command::eventually,
    postgres,
    postgres::Postgres,
    server::{Caller, Server, timings},
    service::{Service, free_port},
};

pub struct Cluster {
    nats: Option<Service>,
    pub port: u16,
    pub database: String,
    /// `None` on the server at `KOB_TEST_POSTGRES`.
    pub postgres: Option<Postgres>,
    /// Changes to its nodes' timings.
    timings: &'static str,
}

impl Cluster {
    /// Only NATS and PostgreSQL, so far.
    pub fn new() -> Self {
        let postgres = Postgres::new();
        Self::on(postgres.database(), Some(postgres))
    }

    pub fn with_timings(changes: &'static str) -> Self {
        Self { timings: changes, ..Self::new() }
    }

    fn on(database: String, postgres: Option<Postgres>) -> Self {
        let mut cluster = Self { nats: None, port: free_port(), database, postgres, timings: "" };
        cluster.start_nats();
        cluster
    }

    pub fn start_nats(&mut self) {
        self.start_nats_with(|_| {});
    }

    pub fn start_nats_with(&mut self, configure: impl FnOnce(&mut Command)) {
        self.kill_nats();
        let mut command = Command::new("nats-server");
        configure(command.args(["--addr", "127.0.0.1", "--port", &self.port.to_string()]));
        self.nats = Some(Service::start(command).once_it_logs("Server is ready"));
    }

    /// Makes NATS two servers. Those who use the second, at the URL given, are cut off with it.
    pub fn second_nats(&mut self) -> (Service, String) {
        let [route, own_route, port] = [(); 3].map(|()| free_port());
        let joined = |nats: &mut Command, route: u16| {
            nats.args(["--cluster_name", "kob", "--no_advertise"]);
            nats.args(["--cluster", &format!("nats://127.0.0.1:{route}")]);
        };
        self.start_nats_with(|nats| joined(nats, route));
        let mut second = Command::new("nats-server");
        joined(&mut second, own_route);
        second.args(["--routes", &format!("nats://127.0.0.1:{route}"), "--addr", "127.0.0.1"]);
        second.args(["--port", &port.to_string()]);
        let second = Service::start(second).once_it_logs("Server is ready");
        (second.once_it_logs("Route connection created"), format!("nats://127.0.0.1:{port}"))
    }

    pub fn kill_nats(&mut self) {
        self.nats = None;
    }

    #[allow(dead_code, reason = "a benchmark uses it")]
    pub fn nats(&self) -> &Service {
        self.nats.as_ref().unwrap()
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    pub fn node(&self) -> Server {
        self.node_with(&[])
    }

    pub fn node_with(&self, flags: &[&str]) -> Server {
        let url = self.url();
        let timings = format!("KOB_TIMINGS={}", timings(self.timings));
        let flags = [&["--nats", &url], flags].concat();
        Server::start_on(Some(self.database.clone()), &["env", &timings], &flags)
    }

    /// With one worker.
    pub fn runner(&self) -> Service {
        Service::kob(&["runner", "--nats", &self.url(), "--workers", "1"])
            .once_it_logs("taking turns")
    }

    pub fn matchmaker(&self) -> Service {
        Service::kob(&["matchmaker", "--nats", &self.url(), "--database", &self.database])
    }

    pub fn working_matchmaker(&self) -> Service {
        self.matchmaker().once_it_logs(WORKING)
    }
}

pub const WORKING: &str = "pairing and scheduling";

/// Waits until a figure of the admin page has a value.
#[track_caller]
pub fn until_overview_has(admin: &Caller, figure: &str, value: u64) {
    eventually(figure, || (admin.get("/api/admin/overview").ok()[figure] == value).then_some(()));
}

/// The rest of a cluster that a test takes for one server.
pub struct Disguised {
    _parts: (Server, [Service; 3], Cluster),
}

/// Two nodes behind a balancer, so that any test of the site can be run on a cluster.
pub fn disguised_as_a_server(flags: &[&str]) -> Server {
    let cluster = Cluster::on(postgres::database_if_asked_for().unwrap(), None);
    let services = [cluster.runner(), cluster.runner(), cluster.working_matchmaker()];
    let [mut first, second] = [(); 2].map(|()| cluster.node_with(flags));
    let has_runners = |node: &Server| node.log().contains("workers=2");
    eventually("the runners", || (has_runners(&first) && has_runners(&second)).then_some(()));
    first.address = balance([first.address.clone(), second.address.clone()]);
    first.rest = Some(Box::new(Disguised { _parts: (second, services, cluster) }));
    first
}

/// Gives each connection to the next node. It says where it listens.
fn balance(nodes: [String; 2]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for (client, node) in listener.incoming().flatten().zip(nodes.iter().cycle()) {
            let Ok(node) = TcpStream::connect(node) else { continue };
            let backwards = (node.try_clone().unwrap(), client.try_clone().unwrap());
            for (mut from, mut to) in [(client, node), backwards] {
                _ = to.set_nodelay(true);
                thread::spawn(move || (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Write)));
            }
        }
    });
    address
}
