//! A cap on the memory of a server and its children together, which the kernel enforces.

use std::{env, fs, path::PathBuf, process};

/// A control group of its own, below the one that `KOB_CGROUP` names.
pub struct MemoryCap(PathBuf);

impl MemoryCap {
    /// `None` without `KOB_CGROUP`.
    pub fn of(bytes: u64) -> Option<Self> {
        let group =
            PathBuf::from(env::var_os("KOB_CGROUP")?).join(format!("kob-{}", process::id()));
        fs::create_dir(&group).unwrap();
        let cap = Self(group);
        fs::write(cap.file(["memory.max", "memory.limit_in_bytes"]), bytes.to_string()).unwrap();
        Some(cap)
    }

    /// A shell script that joins the group, and becomes its arguments.
    pub fn joining_script(&self) -> String {
        format!(r#"echo $$ > '{}/cgroup.procs' && exec "$@""#, self.0.display())
    }

    /// It includes the kernel's buffers and its cache of files, which give way at the cap.
    pub fn peak_mb(&self) -> f64 {
        let bytes = fs::read_to_string(self.file(["memory.peak", "memory.max_usage_in_bytes"]));
        bytes.unwrap().trim().parse::<f64>().unwrap() / 1e6
    }

    pub fn processes_killed(&self) -> u32 {
        let events =
            fs::read_to_string(self.file(["memory.events", "memory.oom_control"])).unwrap();
        events.lines().find_map(|line| line.strip_prefix("oom_kill ")).unwrap().parse().unwrap()
    }

    /// Versions 2 and 1 of control groups have their own names for a file.
    fn file(&self, names: [&str; 2]) -> PathBuf {
        let file = names.iter().map(|name| self.0.join(name)).find(|file| file.exists());
        file.expect("KOB_CGROUP does not give its children the memory controller")
    }
}

impl Drop for MemoryCap {
    fn drop(&mut self) {
        // The server's children end a moment after it.
        crate::support::command::eventually("the group to empty", || fs::remove_dir(&self.0).ok());
    }
}
