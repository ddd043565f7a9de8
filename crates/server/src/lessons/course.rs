//! Each lesson's code and goal. Its text is the site's to render.

use kob_protocol::{Goal, GoalOpponent, House, LESSONS, Remembered};
use kob_rules::Budget;

pub struct Exercise {
    pub name: &'static str,
    /// The solution of the lesson before.
    pub starter: &'static str,
    pub solution: &'static str,
    pub goal: Goal,
}

macro_rules! code {
    ($path:literal) => {
        include_str!(concat!("../../../../lessons/", $path, ".rhai"))
    };
}

const CODE: [&str; LESSONS.len() + 1] = [
    code!("start"),
    code!("safe-moves/solution"),
    code!("room/solution"),
    code!("opponent/solution"),
    code!("looking-ahead/solution"),
    code!("budget/solution"),
    code!("remembering/solution"),
    code!("alpha-beta/solution"),
    code!("measuring/solution"),
];

pub fn exercises() -> [Exercise; LESSONS.len()] {
    let beat = |house, needed| Goal {
        opponent: GoalOpponent::House(house),
        games: 20,
        needed,
        budget: Budget::STANDARD,
        turns_to_last: None,
        to_remember: None,
    };
    let on_a_budget = Goal { budget: Budget::fixed(2000), ..beat(House::Flood, 16) };
    let goals = [
        Goal { turns_to_last: Some(12), ..beat(House::Random, 14) },
        beat(House::Random, 14),
        beat(House::Flood, 16),
        // No house bot is as strong as one turn of search and clearly weaker than three.
        Goal { opponent: GoalOpponent::Starter, games: 100, ..beat(House::Flood, 62) },
        on_a_budget,
        Goal { to_remember: Some(Remembered::BestLead), ..on_a_budget },
        Goal {
            to_remember: Some(Remembered::FirstScore { depth: 6 }),
            budget: Budget::fixed(200_000),
            ..beat(House::Random, 14)
        },
        Goal { games: 40, budget: Budget::fixed(280), ..beat(House::Strategist, 34) },
    ];
    std::array::from_fn(|index| Exercise {
        name: LESSONS[index],
        starter: CODE[index],
        solution: CODE[index + 1],
        goal: goals[index],
    })
}
