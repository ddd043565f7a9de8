use serde_json::json;

use crate::support::server::{PASSWORD, Server};

const REGISTER: &str = "/api/account/register";
const LOGIN: &str = "/api/account/login";
const ME: &str = "/api/account/me";

#[test]
fn a_sign_in_works_by_token_and_by_cookie_and_survives_a_restart() {
    let mut server = Server::start(&[]);
    let by_token = server.user("小蛇");
    let login = server.guest().post(LOGIN, &[("username", " 小蛇 "), ("password", PASSWORD)]);
    let cookie = login.header("set-cookie");
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");
    let by_cookie = server.guest().with("cookie", cookie.split(';').next().unwrap());

    server.restart();
    let user = json!({ "id": by_token.id, "username": "小蛇", "nickname": "小蛇", "rating": 1500, "language": null, "admin": false, "teacher": false, "must_choose_password": false });
    assert_eq!(login.ok()["user"], user);
    assert_eq!(by_token.at(&server).get(ME).ok(), user);
    assert_eq!(by_cookie.at(&server).get(ME).ok(), user);
    let logout = by_cookie.at(&server).post("/api/account/logout", &[]);
    assert!(
        logout.status == 200 && logout.header("set-cookie").contains("Max-Age=0"),
        "{logout:?}"
    );
}

#[test]
fn a_name_is_unique_whatever_its_case_or_width() {
    let server = Server::start(&[]);
    server.user("Ünïque");
    for twin in ["üNÏQUE", "U\u{308}nïque", "Üｎïｑｕｅ"] {
        let form = [("username", twin), ("password", PASSWORD)];
        assert_eq!(
            server.guest().post(REGISTER, &form).refused(409, "username_taken").unwrap(),
            "username"
        );
        assert_eq!(server.guest().post(LOGIN, &form).ok()["user"]["username"], "Ünïque");
    }
}

#[test]
fn a_bad_registration_names_its_field() {
    let server = Server::start(&[]);
    let long = "蛇".repeat(33);
    let cases = [
        ([" ", PASSWORD, PASSWORD], "username_length", "username"),
        ([&long, PASSWORD, PASSWORD], "username_length", "username"),
        (["a\u{202e}b", PASSWORD, PASSWORD], "username_characters", "username"),
        (["blue", "short", "short"], "password_length", "password"),
        (["blue", PASSWORD, "another"], "password_mismatch", "confirm"),
        (["blue", PASSWORD, ""], "password_mismatch", "confirm"),
    ];
    for ([username, password, confirm], code, field) in cases {
        let form = [("username", username), ("password", password), ("confirm", confirm)];
        assert_eq!(server.guest().post(REGISTER, &form).refused(400, code).unwrap(), field);
    }
    let unnamed = server.guest().post(REGISTER, &[("password", PASSWORD)]);
    assert_eq!(unnamed.refused(400, "bad_request").unwrap(), "username");
}

#[test]
fn a_wrong_password_or_token_is_refused() {
    let server = Server::start(&[]);
    server.user("blue");
    for (username, password) in [("blue", "not the password"), ("nobody", PASSWORD)] {
        server
            .guest()
            .post(LOGIN, &[("username", username), ("password", password)])
            .refused(401, "wrong_password");
    }
    Server::start(&[]).user("blue").at(&server).get(ME).refused(401, "sign_in_required");
    server.guest().with("authorization", "Bearer x.y.z").get(ME).refused(401, "sign_in_required");
}

#[test]
fn a_write_from_another_site_is_refused() {
    let server = Server::start(&[]);
    let user = server.user("blue");
    let form = [("title", "Bot"), ("code", "")];
    for (header, value) in
        [("origin", "http://other.example"), ("origin", "null"), ("sec-fetch-site", "same-site")]
    {
        user.with(header, value).post("/api/bots/create", &form).refused(403, "cross_site");
    }
    user.with("origin", &format!("http://{}", server.address)).post("/api/bots/create", &form).ok();
    user.get("/api/bots/delete?id=1").refused(405, "wrong_method");
}

#[test]
fn guests_read_games_and_rankings_only_on_a_public_site() {
    let private = Server::start(&[]);
    let public = Server::start(&["--public"]);
    for path in ["/api/games/list", "/api/games/live", "/api/rankings/players"] {
        private.guest().get(path).refused(401, "sign_in_required");
        assert_eq!(public.guest().get(path).ok(), json!({ "items": [], "total": 0, "page": 1 }));
    }
    private.guest().get("/api/games/get?id=1").refused(401, "sign_in_required");
    private.guest().get("/api/games/download?id=1").refused(401, "sign_in_required");
    public.guest().get("/api/games/get?id=1").refused(404, "not_found");
    public.guest().get("/api/bots/list").refused(401, "sign_in_required");
}
