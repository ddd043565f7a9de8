//! Runs the real binary in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};

pub use kob_testkit::in_checkout;
use serde_json::Value;
use tempfile::TempDir;

pub const KOB: &str = env!("CARGO_BIN_EXE_kob");
/// It only stops a broken test from hanging. Ladder games yield to every other process, so on a
/// busy machine they take ten times as long.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub struct Folder(pub TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path(name), text).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is what follows `kob` in a shell.
    pub fn kob(&self, line: &str) -> Ran {
        self.shell(&format!("kob {line}"))
    }

    pub fn shell(&self, script: &str) -> Ran {
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(&self.0).env("no_proxy", "127.0.0.1");
        let bin = Path::new(KOB).parent().unwrap().display();
        let ran = shell
            .env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: ran.status.code().unwrap(), out: text(ran.stdout), err: text(ran.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn succeeded(&self) -> &str {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out.trim()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.succeeded()).unwrap()
    }

    #[track_caller]
    pub fn failed_in_one_line(&self, cause: &str) {
        self.failed(1, cause);
        assert_eq!(self.err.lines().count(), 1, "{self:?}");
    }

    #[track_caller]
    pub fn failed(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "{self:?}");
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "still waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Every process that has not ended, with its parent.
pub fn processes() -> Vec<(i32, i32)> {
    let listing = Command::new("ps").args(["-A", "-o", "pid=,ppid=,stat="]).output().unwrap();
    let read = |line: &str| {
        let [id, parent, state] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((id.parse().ok()?, parent.parse().ok()?)).filter(|_| !state.starts_with('Z'))
    };
    String::from_utf8_lossy(&listing.stdout).lines().filter_map(read).collect()
}
