use serde_json::json;

use crate::support::server::{STEADY, Server};

#[test]
fn a_bot_is_created_changed_and_deleted() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let form = [("title", "蛇 & <b>"), ("description", "a+b=100%"), ("code", STEADY)];
    let bot = owner.post("/api/bots/create", &form).ok();
    let id = bot["id"].to_string();
    assert!(form.iter().all(|(field, value)| bot[field] == *value) && bot["version"] == 1);
    assert_eq!(owner.get(&format!("/api/bots/get?id={id}")).ok(), bot);
    assert_eq!(owner.get("/api/bots/list").ok(), json!({ "items": [bot], "total": 1, "page": 1 }));

    let update = |code, base| {
        owner.post(
            "/api/bots/update",
            &[("id", &id), ("title", "New"), ("code", code), ("base_version", base)],
        )
    };
    assert_eq!(update(STEADY, "1").ok()["version"], 1);
    let broken = update("fn choose(", "1").ok();
    assert!(broken["version"] == 2 && broken["compile_error"]["at"]["line"] == 1, "{broken}");
    assert_eq!(broken["created_at"], bot["created_at"]);
    assert_ne!(broken["updated_at"], bot["updated_at"]);
    update(STEADY, "1").refused(409, "stale_version");

    owner.post("/api/bots/delete", &[("id", &id)]).ok();
    owner.get(&format!("/api/bots/get?id={id}")).refused(404, "not_found");
    assert_ne!(owner.bot(STEADY).to_string(), id);
}

#[test]
fn only_the_owner_reads_or_changes_a_bot() {
    let server = Server::start(&["--public"]);
    let owner = server.user("owner");
    let stranger = server.user("stranger");
    let id = owner.bot("// my secret").to_string();
    for (caller, status, code) in
        [(&stranger, 403, "not_your_bot"), (&server.guest(), 401, "sign_in_required")]
    {
        caller.get(&format!("/api/bots/get?id={id}")).refused(status, code);
        let form = [("id", &*id), ("title", "Mine"), ("code", "1"), ("base_version", "1")];
        caller.post("/api/bots/update", &form).refused(status, code);
        caller.post("/api/bots/delete", &form[..1]).refused(status, code);
        for page in [format!("/bots/{id}"), format!("/bots/{id}/edit")] {
            assert!(!caller.get(&page).text.contains("my secret"));
        }
    }
    assert_eq!(stranger.get("/api/bots/list").ok()["total"], 0);
    assert!(owner.get(&format!("/bots/{id}")).text.contains("my secret"));
}

#[test]
fn each_limit_holds_exactly() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let create = |title: &str, description: &str, code: &str| {
        owner.post(
            "/api/bots/create",
            &[("title", title), ("description", description), ("code", code)],
        )
    };
    let title = "蛇".repeat(100);
    let description = "蛇".repeat(300);
    let code = "%".repeat(64 * 1024);
    create(&title, &description, &code).ok();
    create(" ", "", "").refused(400, "title_length");
    create(&(title + "!"), "", "").refused(400, "title_length");
    create("Bot", &(description + "!"), "").refused(400, "description_length");
    create("Bot", "", &(code + "!")).refused(400, "code_length");
    create("Bot", "", &"a".repeat(600_000)).refused(413, "too_large");
    create("a\nb", "", "").refused(400, "control_characters");

    (1..50).for_each(|_| _ = owner.bot(""));
    create("One too many", "", "").refused(409, "too_many_bots");
    let on_page = |page| {
        owner.get(&format!("/api/bots/list?page={page}")).ok()["items"].as_array().unwrap().len()
    };
    assert_eq!([1, 2, 3, 4, u64::MAX].map(on_page), [20, 20, 10, 0, 0]);
}

#[test]
fn a_malformed_call_gets_json_with_its_proper_status() {
    let server = Server::start(&[]);
    let user = server.user("owner").with("accept", "text/html");
    user.get("/api/bots/get?id=one").refused(400, "bad_request");
    user.get("/api/bots/get").refused(400, "bad_request");
    user.get("/api/bots/list?page=0").refused(400, "bad_page");
    user.get("/api/bots/create").refused(405, "wrong_method");
    user.get("/api/no/such").refused(404, "not_found");
    user.post("/api/bots/create", &[("title", "Bot"), ("code", "")]).ok();
}
