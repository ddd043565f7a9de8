//! A process that runs in the background, with a log.

use std::{
    fs::File,
    net::TcpListener,
    ops::Range,
    process,
    process::{Child, Command},
    sync::atomic::{AtomicU32, Ordering},
};

use super::command::{Folder, KOB, eventually, processes};

pub struct Service {
    process: Child,
    folder: Folder,
}

impl Service {
    pub fn start(mut command: Command) -> Self {
        let folder = Folder::with(&[]);
        let log = File::create(folder.path("log")).unwrap();
        Self { process: command.current_dir(&folder.0).stderr(log).spawn().unwrap(), folder }
    }

    pub fn kob(line: &[&str]) -> Self {
        let mut command = Command::new(KOB);
        command.args(line).env_clear().env("KOB_TIMINGS", super::TIMINGS);
        Self::start(command)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn log(&self) -> String {
        self.folder.read("log")
    }

    #[track_caller]
    pub fn once_it_logs(mut self, words: &str) -> Self {
        eventually(words, || {
            assert!(self.process.try_wait().unwrap().is_none(), "{}", self.log());
            self.log().contains(words).then_some(())
        });
        self
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        eventually("the service to stop", || self.process.try_wait().unwrap()).code()
    }

    pub fn children(&self) -> Vec<u32> {
        let ours = processes().into_iter().filter(|&(_, parent)| parent == self.id() as i32);
        ours.map(|(id, _)| id as u32).collect()
    }
}

/// As a crash would.
impl Drop for Service {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        if std::thread::panicking() {
            eprintln!("A service's log:\n{}", self.log());
        }
    }
}

/// For a process that the test started, or a child of one.
pub fn signal(name: &str, process: u32) {
    assert!(Command::new("kill").args([name, &process.to_string()]).status().unwrap().success());
}

/// A port for a process that cannot pick its own. If the system chose it, it could give the same one
/// to another test's connection before the process has started. So it comes from below the system's
/// range, and no two calls get the same.
pub fn free_port() -> u16 {
    const PORTS: Range<u32> = 10_000..30_000;
    static CALLS: AtomicU32 = AtomicU32::new(0);
    // Two runs at once start far apart.
    let start = process::id() % 20 * 1000;
    loop {
        let offset = start + CALLS.fetch_add(1, Ordering::Relaxed);
        let port = (PORTS.start + offset % (PORTS.end - PORTS.start)) as u16;
        if TcpListener::bind(("127.0.0.1", port)).is_ok() {
            return port;
        }
    }
}
