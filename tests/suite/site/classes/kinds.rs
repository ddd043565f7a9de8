//! Assignments for bots that are not in Rhai.

use super::School;
use crate::{
    site::ladder::FEEBLE,
    support::{modules::going, remote::Connected},
};

#[test]
fn a_teacher_chooses_the_kinds_of_bot_and_each_is_marked() {
    let school = School::new();
    let [first, second, third] = ["first", "second", "third"].map(|name| school.student(name));
    let module = first.module(&going(0, 0));
    let connected = Connected::start(&third, "house:flood");
    let remote = connected.bot.to_string();

    let strict = school.set(&[("name", "Strict"), ("allows", "rhai")]);
    strict.submit(&first, &module).refused(409, "rhai_only");
    strict.submit(&first, FEEBLE).ok();
    let edit = [("name", "Strict"), ("house", "flood"), ("games", "2"), ("pass_mark", "0")];
    assert_eq!(strict.post(&school.teacher, "update", &edit).ok()["allows"], "rhai");
    school
        .set(&[("name", "Usual")])
        .post(&third, "submit", &[("bot", &remote)])
        .refused(409, "remote_not_allowed");

    let hidden = school.teacher.bot(&school.teacher.module(&going(1, 0))).to_string();
    let open = school.set(&[("name", "Open"), ("allows", "any"), ("house", ""), ("bot", &hidden)]);
    open.submit(&first, &module).ok();
    open.submit(&second, &module).ok();
    open.post(&third, "submit", &[("bot", &remote)]).ok();
    school.teacher.post("/api/bots/delete", &[("id", &hidden)]).ok();
    let results = open.results(&school.teacher);
    assert!(results.iter().all(|result| result.mark.played.as_ref().unwrap().forfeits == 0));
    assert_eq!(
        results.iter().find(|result| result.username == "third").unwrap().mark.score,
        Some(100.0)
    );

    let likeness = open.get(&school.teacher, "similarity").ok();
    assert_eq!(likeness["pairs"].as_array().unwrap().len(), 1);
    assert_eq!(likeness["pairs"][0]["percent"], 100);
}
