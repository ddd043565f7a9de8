//! Signing in to NATS, and TLS.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpStream,
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use nkeys::KeyPair;
use serde_json::{Value, json};

use super::{bot_game, bot_that_lasts};
use crate::support::{
    cluster::Cluster,
    command::{Folder, eventually, in_checkout},
    server::Server,
    service::Service,
};

fn plays_a_game(cluster: &Cluster, node_flags: &[&str], runner_flags: &[&str]) {
    let node = Server::start_on(Some(cluster.database.clone()), &[], node_flags);
    let runner = Service::kob(&[&["runner"], runner_flags].concat()).once_it_logs("taking turns");
    assert_ne!(
        bot_game(&node.user("author"), &bot_that_lasts(2)).until("end")["reason"],
        "aborted"
    );
    assert!(!(node.log() + runner.log().as_str()).contains("refused"));
}

/// An authority in ca.pem, and certificates from it for a server and a client.
fn certificates() -> Folder {
    let folder = Folder::with(&[]);
    let script = r#"set -e
        new="openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        $new -subj /CN=authority -keyout ca.key -out ca.pem
        for name in server client; do
          $new -subj /CN=$name -keyout $name.key -out $name.pem -CA ca.pem -CAkey ca.key \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
        done"#;
    folder.shell(script).succeeded();
    folder
}

fn path(folder: &Folder, name: &str) -> String {
    folder.path(name).display().to_string()
}

#[test]
fn the_sample_configuration_has_tls_and_passwords_and_is_all_that_a_runner_needs() {
    let mut cluster = Cluster::new();
    let folder = certificates();
    let sample = fs::read_to_string(in_checkout("deploy/nats.conf")).unwrap();
    fs::write(folder.path("nats.conf"), sample.replace("/etc/nats/", &path(&folder, ""))).unwrap();
    cluster.start_nats_with(|nats| {
        nats.args(["--config", &path(&folder, "nats.conf")]);
        nats.env("SITE_PASSWORD", "'p@ss/w;rd'").env("RUNNER_PASSWORD", "'12e45k'");
    });
    let url = |login| format!("tls://{login}@127.0.0.1:{}", cluster.port);
    let ca = path(&folder, "ca.pem");
    let site = url("site:p%40ss%2Fw%3Brd");
    let runner = url("runner:12e45k");
    plays_a_game(
        &cluster,
        &["--nats", &site, "--nats-ca", &ca],
        &["--nats", &runner, "--nats-ca", &ca],
    );

    let try_as =
        |flags: String| folder.kob(&format!("runner --log off,async_nats=off --nats {flags}"));
    try_as(format!("{} --nats-ca ca.pem", url("runner:wrong")))
        .failed(1, "authorization violation");
    try_as(runner.clone()).failed(1, "UnknownIssuer");

    let intruder = Server::start_on(
        Some(cluster.database.clone()),
        &[],
        &["--nats", &runner, "--nats-ca", &ca],
    );
    eventually("a refusal", || intruder.log().contains("Permissions Violation").then_some(()));
}

#[test]
fn a_client_certificate_and_a_token_sign_in() {
    let mut cluster = Cluster::new();
    let folder = certificates();
    let file = |name| path(&folder, name);
    cluster.start_nats_with(|nats| {
        nats.args(["--tlsverify", "--tlscacert", &file("ca.pem"), "--auth", "token"]);
        nats.args(["--tlscert", &file("server.pem"), "--tlskey", &file("server.key")]);
    });
    let url = format!("nats://token@127.0.0.1:{}", cluster.port);
    let ca = file("ca.pem");
    let cert = file("client.pem");
    let key = file("client.key");
    let flags = ["--nats", &url, "--nats-ca", &ca, "--nats-cert", &cert, "--nats-key", &key];
    plays_a_game(&cluster, &flags, &flags);
    folder
        .kob(&format!("runner --nats {url} --nats-ca ca.pem"))
        .failed(1, "cannot connect to NATS");
}

/// A NATS JWT, as its `nsc` tool would issue.
fn issue(issuer: &KeyPair, subject: &KeyPair, nats: Value) -> String {
    let encode = |part: Value| BASE64_URL_SAFE_NO_PAD.encode(part.to_string());
    let claims = json!({ "iss": issuer.public_key(), "sub": subject.public_key(), "nats": nats });
    let signed = [json!({ "typ": "JWT", "alg": "ed25519-nkey" }), claims].map(encode).join(".");
    format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
fn a_credentials_file_signs_in() {
    let operator = KeyPair::new_operator();
    let account = KeyPair::new_account();
    let user = KeyPair::new_user();
    let limits = json!({ "subs": -1, "data": -1, "payload": -1, "conn": -1 });
    let configuration = format!(
        "operator: {}\nresolver: MEMORY\nresolver_preload: {{ {}: {} }}",
        issue(&operator, &operator, json!({ "type": "operator", "version": 2 })),
        account.public_key(),
        issue(&operator, &account, json!({ "type": "account", "version": 2, "limits": limits })),
    );
    let credentials = format!(
        "-----BEGIN NATS USER JWT-----\n{}\n------END NATS USER JWT------\n\n\
         -----BEGIN USER NKEY SEED-----\n{}\n------END USER NKEY SEED------\n",
        issue(
            &account,
            &user,
            json!({ "type": "user", "version": 2, "subs": -1, "data": -1, "payload": -1 })
        ),
        user.seed().unwrap(),
    );
    let folder = Folder::with(&[
        ("nats.conf", &configuration),
        ("unix.creds", &credentials),
        ("windows.creds", &format!("\u{feff}{}", credentials.replace('\n', "\r\n"))),
    ]);
    let mut cluster = Cluster::new();
    cluster.start_nats_with(|nats| _ = nats.args(["--config", &path(&folder, "nats.conf")]));
    let url = cluster.url();
    let unix = path(&folder, "unix.creds");
    let windows = path(&folder, "windows.creds");
    plays_a_game(
        &cluster,
        &["--nats", &url, "--nats-creds", &unix],
        &["--nats", &url, "--nats-creds", &windows],
    );
    folder.kob(&format!("runner --nats {url}")).failed(1, "authorization violation");
}

#[test]
fn a_runner_of_another_version_is_logged_and_not_counted() {
    let cluster = Cluster::new();
    let node = cluster.node();
    let mut nats = TcpStream::connect(("127.0.0.1", cluster.port)).unwrap();
    BufReader::new(&nats).read_line(&mut String::new()).unwrap();
    let presence = json!({ "version": 999, "runner": 1, "workers": 8 }).to_string();
    write!(nats, "CONNECT {{}}\r\n").unwrap();
    // It repeats itself, as a runner does: the node's subscription may not have reached NATS yet.
    eventually("both warnings", || {
        write!(nats, "PUB kob.v999.runners 1\r\n?\r\n").unwrap();
        write!(nats, "PUB kob.v999.runners {}\r\n{presence}\r\n", presence.len()).unwrap();
        let log = node.log();
        (log.contains("a runner of another version") && log.contains("a message cannot be read"))
            .then_some(())
    });
    assert_eq!(node.admin("admin").get("/api/admin/overview").ok()["runner_cores"], 0);
}
