//! The lessons' goals, and progress that the server keeps and confirms.

use kob_engine::{BotEngine, house_code};
use kob_protocol::{Goal, GoalOpponent, GoalVerdict, LESSONS, Lesson, LessonProgress, LessonState};
use kob_rules::{Match, PerSeat, WallCount, seed_and_seat};
use kob_server::lessons::{Exercise, exercises};

use crate::support::{
    command::eventually,
    server::{Caller, Server},
};

fn games_that_count(code: &str, exercise: &Exercise) -> u64 {
    let engine = BotEngine::default();
    let opponent = match exercise.goal.opponent {
        GoalOpponent::House(house) => house_code(house),
        GoalOpponent::Starter => exercise.starter,
    };
    let [ours, theirs] = [code, opponent].map(|code| engine.compile(code).unwrap());
    let counted = (0..exercise.goal.games).filter(|&number| {
        let (seed, seat) = seed_and_seat(Goal::series(), number);
        let programs = PerSeat::seen_from(seat, &ours, &theirs);
        let mut game = Match::new(seed, WallCount::STANDARD, exercise.goal.budget);
        while let Some(request) = game.next_request() {
            let mover = request.line.seat;
            game.report_and_play(mover, engine.run(programs[mover], &request).answer());
        }
        exercise.goal.judge(&game, seat) == GoalVerdict::Counts
    });
    counted.count() as u64
}

#[test]
fn goals_are_met_by_their_solutions_and_missed_by_a_tenth_by_their_starters() {
    for exercise in exercises() {
        let Goal { needed, games, .. } = exercise.goal;
        let [before, after] =
            [exercise.starter, exercise.solution].map(|code| games_that_count(code, &exercise));
        println!("{}: {before} and {after} of {games}, for {needed}", exercise.name);
        assert!(
            before + games / 10 <= needed && after >= needed,
            "{}: {before}, {after}",
            exercise.name
        );
    }
}

#[test]
fn goals_of_the_last_lessons_are_missed_by_doing_half_of_them() {
    let [.., alpha_beta, measuring] = exercises();
    let without_pruning = alpha_beta.solution.replace("low >= high", "false");
    let first_guess = measuring
        .solution
        .replace("game.after(way, reply).lead()", "game.area(game.me.head.step(way))");
    for (code, exercise) in [(without_pruning, alpha_beta), (first_guess, measuring)] {
        let counted = games_that_count(&code, &exercise);
        println!("{}: {counted}", exercise.name);
        assert!(counted < exercise.goal.needed, "{}: {counted}", exercise.name);
    }
}

fn progress(user: &Caller) -> LessonProgress {
    serde_json::from_value(user.get("/api/lessons/progress").ok()).unwrap()
}

fn attempt(user: &Caller, lesson: &str, code: &str, passed: &str) {
    user.post("/api/lessons/attempt", &[("lesson", lesson), ("code", code), ("passed", passed)])
        .ok();
}

#[test]
fn the_server_believes_a_pass_only_once_it_has_played_the_games() {
    let server = Server::start(&[]);
    let lessons: Vec<Lesson> =
        serde_json::from_value(server.guest().get("/api/docs/lessons").ok()).unwrap();
    assert!(lessons.iter().map(|lesson| &*lesson.article.name).eq(LESSONS));
    let (user, other) = (server.user("student"), server.user("other"));
    let Lesson { starter, solution, .. } = &lessons[0];
    let reaches = |state| {
        eventually("the lesson's state", || {
            (progress(&user).state_of("safe-moves") == state).then_some(())
        })
    };

    attempt(&user, "safe-moves", "", "false");
    reaches(LessonState::NotPassed);
    attempt(&user, "safe-moves", starter, "true");
    reaches(LessonState::Unconfirmed);
    attempt(&user, "safe-moves", solution, "true");
    reaches(LessonState::Confirmed);
    attempt(&user, "safe-moves", starter, "true");
    let record = progress(&user).lessons.remove(0);
    assert_eq!((record.state, record.attempts), (LessonState::Confirmed, 4));
    assert_eq!(progress(&other), LessonProgress::default());
    assert_eq!(
        user.post("/api/lessons/attempt", &[("lesson", "none"), ("passed", "true")]).status,
        404
    );
}

#[test]
fn a_pass_that_was_waiting_is_confirmed_after_a_crash() {
    let mut server = Server::start(&[]);
    let user = server.user("student");
    attempt(&user, "budget", exercises()[4].solution, "true");
    assert_eq!(progress(&user).state_of("budget"), LessonState::Confirming);
    server.kill();
    server.restart();
    let user = user.at(&server);
    eventually("the lesson's state", || {
        (progress(&user).state_of("budget") == LessonState::Confirmed).then_some(())
    });
}

#[test]
fn a_user_has_one_bot_of_the_lessons_until_it_is_deleted() {
    let server = Server::start(&[]);
    let user = server.user("student");
    let create = |key, title| {
        user.post("/api/bots/create", &[("title", title), ("code", "UP"), ("key", key)]).ok()
    };
    let first = create("lessons", "First");
    assert_eq!(create("lessons", "Second"), first);
    let older = create("", "Older")["id"].to_string();
    user.post("/api/lessons/adopt", &[("bot", &older)]).ok();
    assert_eq!(progress(&user).bot.unwrap().to_string(), first["id"].to_string());

    user.post("/api/bots/delete", &[("id", &first["id"].to_string())]).ok();
    assert_eq!(progress(&user).bot, None);
    user.post("/api/lessons/adopt", &[("bot", &older)]).ok();
    assert_eq!(progress(&user).bot.unwrap().to_string(), older);
}

#[test]
fn a_save_that_names_its_revision_applies_at_most_once() {
    let server = Server::start(&[]);
    let (user, other) = (server.user("student"), server.user("other"));
    let new = [("title", "Mine"), ("code", "UP"), ("key", "1")];
    let id = user.post("/api/bots/create", &new).ok()["id"].to_string();
    assert_ne!(other.post("/api/bots/create", &new).ok()["id"].to_string(), id);
    let rename = [
        ("id", &*id),
        ("title", "Renamed"),
        ("code", "UP"),
        ("base_version", "1"),
        ("base_revision", "0"),
    ];
    assert_eq!(user.post("/api/bots/update", &rename).ok()["revision"], 1);
    assert_eq!(user.post("/api/bots/update", &rename).status, 409);
    assert_eq!(user.post("/api/bots/update", &rename[..4]).ok()["revision"], 2);
    assert_eq!(
        user.post("/api/bots/create", &[new[0], new[1], ("key", &"k".repeat(65))]).status,
        400
    );
}
