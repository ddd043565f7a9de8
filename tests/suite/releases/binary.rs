//! A `kob` binary: this build's, or that of a release which is being recorded.

use crate::support::{
    command::{Folder, KOB},
    server::Server,
};

/// Runs `$0` in place of `$1`. One of the sample's games is lost on time, so the clock is short.
const SCRIPT: &str = r#"shift; KOB_TIMINGS=$KOB_TIMINGS,turn_clock=3000 exec "$0" "$@""#;

pub struct Binary {
    path: String,
}

impl Binary {
    pub fn this_build() -> Self {
        Self { path: KOB.to_owned() }
    }

    pub fn at(path: &str) -> Self {
        let absolute = std::path::absolute(path).unwrap();
        Self { path: absolute.to_str().unwrap().to_owned() }
    }

    /// `line` is what follows `kob` in a shell. The command must succeed, and this gives its stdout.
    #[track_caller]
    pub fn run(&self, folder: &Folder, line: &str) -> String {
        folder.shell(&format!("'{}' {line}", self.path)).succeeded().to_owned()
    }

    pub fn serve(&self, database_url: &str, flags: &[&str]) -> Server {
        // `Server` always names this build's binary, so a wrapper puts ours in its place.
        let wrapper = ["/bin/sh", "-c", SCRIPT, &self.path];
        Server::start_on(Some(database_url.to_owned()), &wrapper, flags)
    }
}

pub fn sqlite_url(folder: &Folder, file: &str) -> String {
    format!("sqlite://{}", folder.path(file).display())
}
