use crate::support::server::{PASSWORD, Server};

#[test]
fn pages_are_rendered_on_the_server_with_their_status() {
    let server = Server::start(&[]);
    let user = server.user("blue");
    assert_eq!(server.guest().get("/").header("location"), "/play");
    assert_eq!(server.guest().get("/healthz").status, 200);
    for (path, heading) in [
        ("/play", "Play"),
        ("/games", "Games"),
        ("/rankings", "Rankings"),
        ("/bots", "My bots"),
        ("/docs", "Docs"),
    ] {
        let page = user.get(path);
        assert!(
            page.status == 200 && page.text.contains(&format!("<title>{heading} · ")),
            "{path}"
        );
    }
    for path in ["/nowhere", "/games/9", "/games/x", "/bots/9", "/play/house/queen"] {
        let page = user.get(path);
        assert!(page.status == 404 && page.text.contains("Page not found"), "{path}");
    }
}

#[test]
fn a_guest_is_led_to_the_login_page_and_back() {
    let server = Server::start(&[]);
    server.user("blue");
    for (path, next) in
        [("/bots/new/edit", "%2Fbots%2Fnew%2Fedit"), ("/games?page=2", "%2Fgames%3Fpage%3D2")]
    {
        let reply = server.guest().get(path);
        assert_eq!(
            (reply.status, reply.header("location")),
            (302, &*format!("/login?next={next}"))
        );
    }
    let form = server
        .guest()
        .with("accept", "text/html")
        .with("referer", &format!("http://{}/login", server.address));
    for (next, led_to) in
        [("/bots/new", "/bots/new"), ("//other.example", "/play"), ("/\\other.example", "/play")]
    {
        let reply = form.post(
            "/api/account/login",
            &[("username", "blue"), ("password", PASSWORD), ("next", next)],
        );
        assert_eq!((reply.status, reply.header("location")), (302, led_to));
    }
}

#[test]
fn a_page_is_in_the_language_of_the_browser() {
    let page =
        Server::start(&[]).guest().with("accept-language", "zh-CN,zh;q=0.9").get("/login").text;
    assert!(page.contains("lang=\"zh\"") && page.contains("登录") && !page.contains("Sign in"));
}

#[test]
fn assets_are_hashed_compressed_and_cached() {
    let server = Server::start(&[]);
    let page = server.guest().get("/play").text;
    let mut assets: Vec<_> =
        page.split('"').filter(|part| part.starts_with("/assets/")).map(str::to_owned).collect();
    let folder = assets[0].rsplit_once('/').unwrap().0.to_owned();
    let fetched_later = ["browser_bg.wasm", "split_play.wasm", "editor.js", "worker_bg.wasm"];
    assets.extend(fetched_later.map(|file| format!("{folder}/{file}")));
    assert!(assets.len() >= 9);
    for asset in &assets {
        let plain = server.guest().get(asset);
        let packed = server.guest().with("accept-encoding", "gzip").get(asset);
        assert_eq!((plain.status, plain.header("content-encoding")), (200, ""));
        assert_eq!(packed.header("content-encoding"), "gzip");
        assert!(packed.header("cache-control").contains("immutable"));
        assert_eq!(asset.ends_with(".wasm"), plain.header("content-type") == "application/wasm");
    }
    for stale in ["/assets/style.css", "/assets/0123456789abcdef/style.css"] {
        assert_eq!(server.guest().get(stale).status, 404);
    }
}

#[test]
fn only_the_viewer_of_a_public_site_may_be_framed() {
    let may_be_framed = |server: &Server, path| {
        let reply = server.guest().get(path);
        let is_barred = reply.header("content-security-policy").contains("frame-ancestors 'none'");
        assert_eq!(is_barred, reply.header("x-frame-options") == "DENY", "{path}");
        !is_barred
    };
    let private = Server::start(&[]);
    let public = Server::start(&["--public"]);
    assert!(may_be_framed(&public, "/embed/games/1") && !may_be_framed(&private, "/embed/games/1"));
    for path in
        ["/play", "/games/1", "/embed/games/1/", "/embed/games/x", "/embed", "/api/games/list"]
    {
        assert!(!may_be_framed(&public, path), "{path}");
    }
    let missing = public.guest().get("/embed/games/1");
    assert!(missing.status == 404 && !missing.text.contains("<a "));
}
