//! The manual and the lessons' text, as the site serves them.

use std::fs;

use crate::support::{
    command::{Folder, in_checkout},
    server::Server,
};

#[test]
fn every_bot_in_the_manual_plays_a_game_to_its_end() {
    let mut bots = 0;
    for page in ["rhai", "porting", "zh/rhai", "zh/porting"] {
        let text = fs::read_to_string(in_checkout(&format!("docs/{page}.md"))).unwrap();
        for block in text.split("```rhai\n").skip(1) {
            let folder = Folder::with(&[("bot.rhai", block.split("```").next().unwrap())]);
            folder.kob("match bot.rhai house:random --seed 1 --games 1 --records game").succeeded();
            assert!(folder.read("game").contains(r#""reason":"crash""#), "{page}: {block}");
            bots += 1;
        }
    }
    assert!(bots >= 4);
}

#[test]
fn the_server_renders_the_manual_and_a_lesson_in_the_browsers_language() {
    let server = Server::start(&[]);
    for (language, rules, check) in [
        ("zh-TW,en;q=0.8", "zh/rules", "检验我的 Bot"),
        ("fr,en-GB;q=0.7", "rules", "Check my bot"),
    ] {
        let guest = server.guest().with("accept-language", language);
        let rules = fs::read_to_string(in_checkout(&format!("docs/{rules}.md"))).unwrap();
        let title = rules.lines().next().unwrap().trim_start_matches("# ");
        let manual = guest.get("/docs").text;
        assert!(manual.contains(&format!("<h2>{title}<")) && manual.contains("<svg viewBox"));
        let pages = ["rules", "rhai", "bot-api", "languages", "modules", "remote-bots", "porting"];
        for name in pages {
            let page = guest.get(&format!("/docs/{name}")).text;
            let shown = pages.map(|other| page.contains(&format!("id=\"{other}\"")));
            assert_eq!(shown, pages.map(|other| other == name));
            for link in page.split("href=\"/docs/").skip(1) {
                assert!(pages.contains(&link.split('"').next().unwrap()), "{name}");
            }
        }
        assert_eq!(guest.get("/docs/nothing").status, 404);
        let lesson = guest.get("/bots/new/edit?lesson=99");
        assert!(lesson.status == 200 && lesson.text.contains(check));
    }
}
