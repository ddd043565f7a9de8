//! The manual against the server.

use std::fs;

use super::access::every_endpoint;
use crate::support::{command::in_checkout, server::Server};

fn page(name: &str) -> String {
    fs::read_to_string(in_checkout("docs").join(name)).unwrap()
}

#[test]
fn the_examples_run() {
    let server = Server::start(&[]);
    let text = page("api-examples.md").replace("127.0.0.1:3000", &server.address);
    let blocks = text.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let script: String = blocks.collect();
    let ran = server.folder.shell(&format!("set -euo pipefail\n{script}"));
    let printed = ran.succeeded().replace('\r', "");
    let promised: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("# → ")).collect();
    assert!(promised.len() > 10);
    assert_eq!(printed.lines().collect::<Vec<_>>(), promised);
}

#[test]
fn every_endpoint_is_described() {
    let text = page("http-api.md");
    for endpoint in every_endpoint() {
        let (method, path) = endpoint.split_once(' ').unwrap();
        assert!(text.contains(&format!("| {method} `{path}` |")), "{endpoint}");
    }
}

#[test]
fn every_setting_is_described() {
    let text = page("settings.md");
    let help = crate::support::command::Folder::with(&[]).kob("serve --help");
    let words = help.succeeded().split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    let settings: Vec<_> =
        words.filter(|word| word.starts_with("--") || word.starts_with("KOB_")).collect();
    assert!(settings.len() > 20);
    for setting in settings.into_iter().filter(|&word| word != "--help") {
        assert!(text.contains(&format!("`{setting}`")), "{setting}");
    }
}
