//! What a release answered to reads of its sample site.

use std::io::{Cursor, Read};

use base64::{Engine, prelude::BASE64_STANDARD};
use kob_protocol::House;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use zip::ZipArchive;

use super::{containment::first_difference, facts::Facts};
use crate::{
    releases::release::Release,
    support::{
        command::json_lines,
        server::{Caller, Server},
    },
};

pub const REPLIES: &str = "replies.jsonl";

#[derive(Serialize, Deserialize)]
pub struct RecordedRead {
    /// A key of `Facts::callers`.
    pub caller: String,
    pub path: String,
    pub reply: Value,
}

/// A reply of any type as JSON, so that one comparison serves for all.
pub fn fetch(caller: &Caller, path: &str) -> Value {
    let reply = caller.get(path);
    let content_type = reply.header("content-type");
    let body = match content_type {
        "application/json" => serde_json::from_str(&reply.text).unwrap(),
        "application/zip" => unzip(&reply.bytes),
        _ => text_or_base64(&reply.bytes),
    };
    json!({ "status": reply.status, "content_type": content_type, "body": body })
}

/// An object with a field for each file.
fn unzip(zip: &[u8]) -> Value {
    let mut archive = ZipArchive::new(Cursor::new(zip)).unwrap();
    let mut files = Map::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        let name = file.name().unwrap().into_owned();
        let contents = match name.rsplit('.').next() {
            Some("json") => serde_json::from_slice(&bytes).unwrap(),
            Some("jsonl") => json_lines(str::from_utf8(&bytes).unwrap()).into(),
            _ => text_or_base64(&bytes),
        };
        files.insert(name, contents);
    }
    files.into()
}

fn text_or_base64(bytes: &[u8]) -> Value {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => json!({ "base64": BASE64_STANDARD.encode(bytes) }),
    }
}

/// What a release gave, with each wrong result that has since been corrected put right.
fn corrected(read: &RecordedRead) -> Value {
    let mut reply = read.reply.clone();
    // A deleted user's row had no name.
    if let (true, Some(csv)) =
        (read.path.starts_with("/api/tournaments/csv"), read.reply["body"].as_str())
    {
        reply["body"] = csv.replace(r#","","","","","#, r#","(deleted user)","","","","#).into();
    }
    // A banned player had the rank of whoever came next.
    if read.path.starts_with("/api/players/get") && read.reply["body"]["nickname"] == "banned" {
        reply["body"]["rank"] = 0.into();
    }
    reply
}

/// A house bot that came after a release joins the old site's ladder, and moves those below it down a
/// rank. Without it, every old reply must be just as it was.
fn withdraw_newer_house_bots(release: &Release, server: &Server) {
    for name in House::ALL.map(House::name) {
        if !release.path(&format!("bots/house_{name}.rhai")).exists() {
            let profile = server.guest().get(&format!("/api/bots/profile?id=house:{name}")).ok();
            assert_eq!(profile["ladder"]["state"], "settled");
            server.execute_sql(&format!("UPDATE ladder SET state = 'left' WHERE house = '{name}'"));
        }
    }
}

/// The server must have been started with `GAMES_HELD`.
pub fn check_replies(release: &Release, server: &Server) {
    withdraw_newer_house_bots(release, server);
    let callers = Facts::of(release).callers(server);
    let mut differences = Vec::new();
    for read in release.read_json_lines::<RecordedRead>(REPLIES) {
        let reply = fetch(&callers[&read.caller], &read.path);
        if let Some(difference) = first_difference(&corrected(&read), &reply) {
            differences.push(format!("GET {} as {}: reply{difference}", read.path, read.caller));
        }
    }
    assert!(
        differences.is_empty(),
        "the site of {} no longer gives its old replies:\n{}",
        release.name,
        differences.join("\n")
    );
}
