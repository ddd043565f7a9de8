//! The lessons and the manual, as the site serves them.

use std::fs;

use kob_protocol::{Goal, Lesson};
use kob_rules::{Record, seed_and_seat};

use crate::support::{
    command::{Folder, in_checkout},
    server::Server,
};

fn games_that_count(code: &str, goal: Goal) -> u64 {
    let folder = Folder::with(&[("bot.rhai", code)]);
    let Goal { opponent, games, budget, .. } = goal;
    let series = Goal::series();
    let options =
        format!("--seed {series} --games {games} --budget {budget} --records games.jsonl");
    folder.kob(&format!("match bot.rhai {opponent} {options}")).succeeded();
    let records = folder.read("games.jsonl");
    let counted = records.lines().zip(0..).filter(|&(line, number)| {
        goal.counts(&serde_json::from_str::<Record>(line).unwrap(), seed_and_seat(series, number).1)
    });
    counted.count() as u64
}

#[test]
fn each_lessons_solution_meets_its_goal_and_its_starter_does_not() {
    let lessons = Server::start(&[]).guest().get("/api/docs/lessons").ok();
    let lessons: Vec<Lesson> = serde_json::from_value(lessons).unwrap();
    let names: Vec<_> = lessons.iter().map(|lesson| &*lesson.article.name).collect();
    assert_eq!(names, ["safe-moves", "room", "opponent", "looking-ahead", "budget"]);
    for Lesson { article, starter, solution, goal } in lessons {
        let [before, after] = [starter, solution].map(|code| games_that_count(&code, goal));
        assert!(
            before < goal.needed && after >= goal.needed,
            "{}: {before}, {after}",
            article.name
        );
    }
}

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
        let pages = ["rules", "rhai", "bot-api", "porting"];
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
