//! What a slow or silent client can make the server hold, and how replies are sent.

use std::{
    io::{Cursor, Read, Write},
    net::TcpStream,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::GzDecoder;
use serde_json::json;

use crate::support::{
    command::{PATIENCE, after_games, eventually},
    server::{Caller, Server},
    socket::connect,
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
fn one_users_unfinished_uploads_hold_up_nobody_elses() {
    let server = Server::start(&[]);
    let (slow, other) = (server.user("slow"), server.user("other"));
    let paths = ["/api/account/avatar", "/api/bots/create"];
    let _stalled: Vec<_> =
        (0..140).map(|number| unfinished_post(&slow, paths[number % 2])).collect();
    other.upload(paths[0], b"no picture").refused(400, "bad_image");
    other.bot(&format!("// {}", "x".repeat(60_000)));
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
    for path in ["/admin", "/settings", "/tournaments", "/bots/new/edit"] {
        assert_eq!(unzipped(path, "same-origin"), None, "{path}");
    }
}

/// Its code is noise, so that its download is far more than the system's buffers take.
fn user_with_large_bots(server: &Server) -> Caller {
    let user = server.user("hoarder");
    for _ in 0..20 {
        let noise = || {
            let mut bytes = vec![0; 47_000];
            getrandom::fill(&mut bytes).unwrap();
            format!("// {}", BASE64_STANDARD.encode(bytes))
        };
        let bot = user.bot(&noise()).to_string();
        (1..9).for_each(|base| user.save(&bot, &noise(), base));
    }
    user
}

#[test]
fn a_download_that_is_not_read_holds_up_nobody_else_and_is_given_up() {
    let server = Server::with_timings("body_wait=5000");
    let (hoarder, other) = (user_with_large_bots(&server), server.user("other"));
    let request = head(&hoarder, "GET /api/account/export HTTP/1.1", "");
    let mut unread = sending(&hoarder, &request);
    unread.read_exact(&mut [0; 12]).unwrap();
    let _waiting = [(); 2].map(|()| sending(&hoarder, &request));
    assert_eq!(other.get("/api/account/export").status, 200);
    drop(_waiting);

    let again = eventually("the next download", || {
        Some(hoarder.get("/api/account/export")).filter(|reply| reply.status == 200)
    });
    assert_eq!(zip::ZipArchive::new(Cursor::new(again.bytes)).unwrap().len(), 2 + 20 * 11);
    // What was given up does not end as if it were whole.
    let mut part = Vec::new();
    _ = unread.read_to_end(&mut part);
    assert!(!part.ends_with(b"\r\n0\r\n\r\n"));
}

#[test]
fn a_silent_socket_is_closed_at_its_limit_and_not_at_the_next_ping() {
    let server = Server::with_timings("socket_ping=600000,socket_silence=500");
    let socket = connect(&server.user("user")).unwrap();
    until_closed(socket.get_ref().try_clone().unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn a_user_can_leave_only_so_many_large_replies_unread_and_for_only_so_long() {
    const LIST: &str = "/api/bots/list";
    let server = Server::with_timings("body_wait=8000");
    let user = server.user("hoarder");
    (0..20).for_each(|_| _ = user.bot(&format!("// {}", "x".repeat(60_000))));
    let requests = head(&user, &format!("GET {LIST} HTTP/1.1"), "").repeat(8);
    let _unread: Vec<_> = (0..12).map(|_| sending(&user, &requests)).collect();
    eventually("a refusal", || (user.get(LIST).status == 429).then_some(()));
    user.get("/api/account/me").ok();
    after_games("the deadline", || (user.get(LIST).status == 200).then_some(()));
}
