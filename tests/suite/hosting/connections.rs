//! What a slow or silent client can make the server hold, and how replies are sent.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use flate2::read::GzDecoder;
use serde_json::json;

use crate::support::{
    command::PATIENCE,
    server::{Caller, Server},
};

fn sending(caller: &Caller, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&caller.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

fn head(caller: &Caller, request: &str, extra: &str) -> String {
    let own = caller.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
    format!("{request}\r\nHost: kob.example\r\n{}{extra}\r\n", own.collect::<String>())
}

/// A POST that promises 100,000 bytes, and sends a few.
fn unfinished_post(caller: &Caller, path: &str) -> TcpStream {
    sending(
        caller,
        &(head(caller, &format!("POST {path} HTTP/1.1"), "Content-Length: 100000\r\n") + "a=b"),
    )
}

/// It fails if the server does not hang up.
fn until_closed(mut stream: TcpStream) -> Vec<u8> {
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    reply
}

#[test]
fn silence_unfinished_headers_idleness_and_unfinished_bodies_each_have_a_deadline() {
    let server = Server::with_timings("header_wait=1000,body_wait=1000");
    let (guest, user) = (server.guest(), server.user("user"));
    let silent = [sending(&guest, ""), sending(&guest, "GET /healthz HTTP/1.1\r\nHost: ")];
    let idle = sending(&guest, &head(&guest, "GET /healthz HTTP/1.1", ""));
    let bodies = [
        unfinished_post(&guest, "/api/account/login"),
        unfinished_post(&user, "/api/bots/create"),
        unfinished_post(&user, "/api/account/avatar"),
    ];
    for stream in silent {
        assert!(!until_closed(stream).starts_with(b"HTTP/1.1 200"));
    }
    assert!(until_closed(idle).starts_with(b"HTTP/1.1 200"));
    for stream in bodies {
        let reply = String::from_utf8(until_closed(stream)).unwrap();
        assert!(reply.starts_with("HTTP/1.1 408") && reply.contains("request_timeout"), "{reply}");
    }
}

#[test]
fn more_stalled_connections_than_files_shut_nobody_out_and_close_no_socket() {
    let few_files = ["sh", "-c", r#"ulimit -n 256 && exec "$@""#, "sh"];
    let server = Server::start_on(None, &few_files, &[]);
    let user = server.user("user");
    let socket = user.socket();
    socket.so_far();
    let guest = server.guest();
    let silent = (0..200).map(|_| sending(&guest, ""));
    let _stalled: Vec<_> =
        silent.chain((0..200).map(|_| unfinished_post(&guest, "/api/account/login"))).collect();

    assert_eq!(guest.get("/healthz").status, 200);
    user.bot(&format!("// {}\nfn choose(game) {{ UP }}", "x".repeat(60_000)));
    socket.send(json!({ "type": "play", "opponent": "house:random" }));
    socket.until("game");
}

#[test]
fn a_large_save_without_a_sign_in_is_told_to_sign_in_and_large_headers_are_refused() {
    let server = Server::start(&[]);
    let guest = server.guest();
    let long = "x".repeat(60_000);
    guest
        .post("/api/bots/create", &[("title", "Bot"), ("code", &long)])
        .refused(401, "sign_in_required");
    guest
        .post("/api/account/login", &[("username", "a"), ("password", &long)])
        .refused(413, "too_large");
    assert_eq!(guest.with("x-padding", &long[..30_000]).get("/healthz").status, 200);
    let mut status = [0; 12];
    let padding = format!("X-Padding: {}\r\n", &long[..33_000]);
    sending(&guest, &head(&guest, "GET /healthz HTTP/1.1", &padding))
        .read_exact(&mut status)
        .unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
}

#[test]
fn pages_are_compressed_unless_they_may_hold_a_secret_or_another_site_asked() {
    let server = Server::start(&[]);
    let admin = server.admin("admin");
    let unzipped = |path: &str, site: &str| {
        let headers = format!("Accept-Encoding: gzip\r\nSec-Fetch-Site: {site}\r\n");
        // In HTTP/1.0 the body is not in chunks.
        let reply =
            until_closed(sending(&admin, &head(&admin, &format!("GET {path} HTTP/1.0"), &headers)));
        assert_eq!(&reply[9..12], b"200", "{path}");
        let body = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        let mut text = String::new();
        GzDecoder::new(&reply[body..]).read_to_string(&mut text).ok().map(|_| text)
    };
    assert!(unzipped("/docs", "none").unwrap().contains("</html>"));
    assert!(unzipped("/rankings", "same-origin").unwrap().contains("</html>"));
    assert_eq!(unzipped("/rankings", "cross-site"), None);
    for path in ["/admin", "/settings", "/tournaments"] {
        assert_eq!(unzipped(path, "same-origin"), None, "{path}");
    }
}
