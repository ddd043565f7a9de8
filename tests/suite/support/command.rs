//! Runs the real binary in a folder of its own.

use std::{
    fs,
    fs::File,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

pub use kob_testkit::in_checkout;
use serde_json::Value;
use tempfile::TempDir;

pub const KOB: &str = env!("CARGO_BIN_EXE_kob");
/// How long a test waits for something that should come at once, before it fails.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// The same for bots' games, which take CPU time. Ladder and tournament games yield to every other
/// process, so on a busy machine they take ten times as long.
const PATIENCE_WITH_GAMES: Duration = Duration::from_secs(90);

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

    #[track_caller]
    pub fn shell(&self, script: &str) -> Ran {
        let bin = Path::new(KOB).parent().unwrap().display();
        let output = Self::with(&[]);
        let process = Command::new("bash")
            .args(["-c", script])
            .current_dir(&self.0)
            .env("no_proxy", "127.0.0.1")
            // A starter is built in its own folder, as a user's is.
            .env_remove("CARGO_BUILD_BUILD_DIR")
            .env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()))
            .stdin(Stdio::null())
            .stdout(File::create(output.path("out")).unwrap())
            .stderr(File::create(output.path("err")).unwrap())
            .process_group(0)
            .spawn();
        let mut running = ProcessGroup(process.unwrap());
        let status = after_games(script, || running.0.try_wait().unwrap());
        Ran { status: status.code().unwrap(), out: output.read("out"), err: output.read("err") }
    }
}

/// A shell that has hung is killed, with all that it started.
struct ProcessGroup(Child);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // SAFETY: the shell is not yet reaped, so the group is still the one that we made for it.
            unsafe { libc::killpg(self.0.id() as libc::pid_t, libc::SIGKILL) };
            _ = self.0.wait();
        }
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

/// Looks again and again until there is something to give.
#[track_caller]
pub fn eventually<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    poll(PATIENCE, what, look)
}

/// Like [`eventually`], for what comes only after bots have played.
#[track_caller]
pub fn after_games<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    poll(PATIENCE_WITH_GAMES, what, look)
}

#[track_caller]
fn poll<T>(patience: Duration, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < patience, "still waiting for {what}");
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
