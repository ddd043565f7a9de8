use std::fs;

use crate::support::command::{Folder, KOB, in_checkout};

#[test]
fn systemd_finds_no_fault_in_the_unit() {
    let unit = fs::read_to_string(in_checkout("deploy/kob.service")).unwrap();
    let unit = unit.replace("/usr/local/bin/kob", KOB);
    let verify = |unit: &str| {
        let ran =
            Folder::with(&[("kob.service", unit)]).shell("systemd-analyze verify ./kob.service");
        // It also reads the machine's own units, and only warns of most mistakes.
        ran.status == 0 && !ran.err.contains("kob.service")
    };
    assert!(verify(&unit));
    assert!(!verify(&unit.replace("RestartSec=", "RestartSeconds=")));
}
