use std::{
    fs,
    os::unix::fs::PermissionsExt,
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use serde_json::{Value, json};

use crate::{
    site::paired,
    support::{
        command::after_games,
        postgres::Postgres,
        server::{Caller, STEADY, Server},
    },
};

fn all_that_shows(user: &Caller) -> Value {
    let lists = [
        "games/list?",
        "games/list?player=1&",
        "rankings/players?",
        "rankings/bots?",
        "bots/list?",
        "tokens/list?",
    ];
    json!(lists.map(|list| user.get(&format!("/api/{list}page=1")).ok()))
}

fn restored_from(source: &Server, file: &str, database: Option<String>) -> Server {
    let mut target = Server::start_on(database, &[], &[]);
    target.kill();
    target.kob(&format!("restore {} --replace", source.folder.path(file).display())).succeeded();
    target.restart();
    target
}

#[test]
fn a_site_goes_from_sqlite_to_postgresql_and_back_whole() {
    let mut first = Server::start_on(None, &[], &[]);
    let postgres = Postgres::new();
    let user = first.user("小蛇");
    let [(blue, game), _red] = paired([&user, &first.user("other")]);
    blue.ask("resign", &game);
    blue.until("end");
    let bot = user.bot("fn choose(game) { game.safe_moves()[0] }");
    user.post("/api/tokens/create", &[("name", "Editor")]).ok();
    user.post("/api/ladder/enter", &[("bot", &bot.to_string())]).ok();
    after_games("a game", || Some(()).filter(|()| user.get("/api/games/list").ok()["total"] != 1));
    user.post("/api/ladder/leave", &[("bot", &bot.to_string())]).ok();
    let deleted = user.bot(STEADY);
    user.post("/api/bots/delete", &[("id", &deleted.to_string())]).ok();

    let shown = all_that_shows(&user);
    let database = postgres.database();
    let copy = format!("copy --to {database}");
    first.kob(&copy).failed_in_one_line("a running server is using");
    first.kill();
    assert!(first.kob(&copy).succeeded().contains("Users: 2."));
    first.kob(&copy).failed_in_one_line("add --replace");
    first.kob(&format!("{copy} --replace")).succeeded();
    first.kob(&format!("{copy} --data elsewhere")).failed_in_one_line("there is no database");
    let second = Server::start_on(Some(database), &[], &[]);
    second.kob("backup copy").succeeded();
    let third = restored_from(&second, "copy", None);
    for server in [&second, &third] {
        assert_eq!(all_that_shows(&user.at(server)), shown);
        assert!(user.at(server).bot(STEADY) > deleted);
        server.user("newcomer");
        assert_eq!(user.at(server).get("/api/rankings/players").ok()["total"], 3);
    }
}

#[test]
fn a_backup_made_during_saves_is_of_one_moment() {
    let server = Server::start(&[]);
    let user = server.user("author");
    let bot = user.bot("// 1").to_string();
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            let versions = (1..190).take_while(|_| !is_done.load(Ordering::Relaxed));
            versions.for_each(|version| user.save(&bot, &format!("// {}", version + 1), version));
        });
        (0..3).for_each(|number| _ = server.kob(&format!("backup {number}")).succeeded());
        is_done.store(true, Ordering::Relaxed);
    });
    assert_eq!(fs::metadata(server.folder.path("0")).unwrap().permissions().mode() & 0o777, 0o600);
    for file in ["0", "1", "2"] {
        let copy = restored_from(&server, file, None);
        let bot = user.at(&copy).get("/api/bots/get?id=1").ok();
        assert_eq!(bot["code"], format!("// {}", bot["version"]));
        assert_eq!(user.at(&copy).get("/api/bots/versions?id=1").ok()["total"], bot["version"]);
    }
}

#[test]
fn nothing_is_overwritten_unasked_or_by_a_bad_file() {
    let mut server = Server::start(&[]);
    let early = server.user("early");
    early.bot(&STEADY.repeat(60));
    server.kob("backup good").succeeded();
    server.kob("backup good").failed_in_one_line("exists already");
    let late = server.user("late");
    server.kob("restore good --replace").failed_in_one_line("a running server is using");
    server.kill();
    server.kob("restore good").failed_in_one_line("add --replace");

    let good = fs::read(server.folder.path("good")).unwrap();
    let mut holed = good.clone();
    holed[8192..16384].fill(0);
    for (bytes, cause) in [
        (&b""[..], "holds no King of Bots site"),
        (STEADY.as_bytes(), "not a database"),
        (&good[..good.len() / 2], "malformed"),
        (&holed, "cannot restore bad"),
    ] {
        fs::write(server.folder.path("bad"), bytes).unwrap();
        server.kob("restore bad --replace").failed_in_one_line(cause);
    }
    server.kob("restore missing --replace").failed_in_one_line("No such file");
    assert!(server.kob("user list").succeeded().contains("late"));

    let restored = server.kob("restore good --replace");
    if server.database.is_none() {
        let aside = restored.succeeded().rsplit(' ').next().unwrap();
        let undone = server.kob(&format!("restore {aside} --data undone"));
        assert!(undone.succeeded().contains("Users: 2"));
    }
    server.restart();
    early.at(&server).get("/api/bots/get?id=1").ok();
    // The id comes round again, and the token of its first holder must not.
    assert_eq!(server.user("next").id, late.id);
    late.at(&server).get("/api/account/me").refused(401, "sign_in_required");
}
