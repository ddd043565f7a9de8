//! A network path that can fail without a word, between a server and its PostgreSQL or NATS.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
};

use url::Url;

/// Once this has arrived, the server's session holds the lock that every write needs.
pub const WRITE_LOCK: &str = "pg_advisory_xact_lock(1802461697)";

pub struct Relay {
    /// The URL that was given, by way of the relay.
    pub url: String,
    path: Arc<Mutex<Path>>,
}

#[derive(Default)]
struct Path {
    is_cut: bool,
    links: Vec<Arc<Link>>,
    /// The path is cut as soon as a client has sent this.
    cut_after: Option<&'static str>,
    /// One commit in this many loses its reply.
    lose_every: Option<u32>,
    commits: u32,
    replies_lost: u32,
}

struct Link {
    ends: [TcpStream; 2],
    is_silent: AtomicBool,
    loses_next_reply: AtomicBool,
}

impl Relay {
    pub fn to(url: &str) -> Self {
        let mut url = Url::parse(url).unwrap();
        let target = ("127.0.0.1", url.port().unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let path = Arc::<Mutex<Path>>::default();
        let shared = path.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                if let Ok(server) = TcpStream::connect(target) {
                    open_link([client, server], &shared);
                }
            }
        });
        Self { url: url.into(), path }
    }

    /// Nothing more gets through, and no end learns of it, even if the other closes.
    pub fn cut(&self) {
        self.path.lock().unwrap().cut();
    }

    pub fn cut_after(&self, text: &'static str) {
        self.path.lock().unwrap().cut_after = Some(text);
    }

    /// New connections work again. The old ones stay silent, as behind a firewall that has restarted.
    pub fn mend(&self) {
        self.path.lock().unwrap().is_cut = false;
    }

    /// PostgreSQL commits, and the connection breaks before its reply.
    pub fn lose_the_reply_to_one_commit_in(&self, commits: Option<u32>) {
        self.path.lock().unwrap().lose_every = commits;
    }

    pub fn replies_lost(&self) -> u32 {
        self.path.lock().unwrap().replies_lost
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.path.lock().unwrap().links.drain(..).for_each(|link| link.close());
    }
}

impl Path {
    fn cut(&mut self) {
        self.is_cut = true;
        self.links.iter().for_each(|link| link.is_silent.store(true, SeqCst));
    }

    fn note_request(&mut self, link: &Link, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes);
        if self.cut_after.take_if(|wanted| text.contains(*wanted)).is_some() {
            self.cut();
        }
        if let Some(period) = self.lose_every.filter(|_| text.contains("COMMIT\0")) {
            self.commits += 1;
            if self.commits.is_multiple_of(period) {
                link.loses_next_reply.store(true, SeqCst);
                self.replies_lost += 1;
            }
        }
    }
}

impl Link {
    fn close(&self) {
        self.ends.iter().for_each(|end| _ = end.shutdown(Shutdown::Both));
    }
}

fn open_link(ends: [TcpStream; 2], path: &Arc<Mutex<Path>>) {
    ends.iter().for_each(|end| end.set_nodelay(true).unwrap());
    let mut state = path.lock().unwrap();
    let link = Link { ends, is_silent: state.is_cut.into(), loses_next_reply: false.into() };
    let link = Arc::new(link);
    state.links.retain(|link| link.is_silent.load(SeqCst) || Arc::strong_count(link) > 1);
    state.links.push(link.clone());
    for from in [CLIENT, SERVER] {
        let (link, path) = (link.clone(), path.clone());
        thread::spawn(move || forward(&link, from, &path));
    }
}

const CLIENT: usize = 0;
const SERVER: usize = 1;

fn forward(link: &Link, from: usize, path: &Mutex<Path>) {
    let mut buffer = [0; 16_384];
    loop {
        let length = (&link.ends[from]).read(&mut buffer).unwrap_or(0);
        if link.is_silent.load(SeqCst) {
            return;
        }
        let bytes = &buffer[..length];
        if from == CLIENT {
            path.lock().unwrap().note_request(link, bytes);
        }
        let is_lost = from == SERVER && link.loses_next_reply.load(SeqCst);
        if bytes.is_empty() || is_lost || (&link.ends[1 - from]).write_all(bytes).is_err() {
            return link.close();
        }
    }
}
