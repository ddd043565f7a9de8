//! Plays a goal's games for each pass that a browser has reported. A whole class may pass at once, so
//! this is a queue, and its games give way to live ones.

use std::{collections::HashSet, sync::Arc, time::Duration};

use futures::{StreamExt, stream::FuturesUnordered};
use kob_engine::house_code;
use kob_protocol::{Goal, GoalOpponent, GoalVerdict, LESSONS, UserId};
use kob_rules::{Match, PerSeat, WallCount, seed_and_seat};
use kob_sandbox::Code;
use kob_store::Store;
use tokio::{sync::Notify, time::sleep};

use super::{Exercise, exercises};
use crate::{
    common::ServerResult,
    runner::{Lane, Runner},
};

/// Each user has one at a time, so that one slow bot holds up nobody else.
const USERS_AT_ONCE: usize = 4;
/// A pass that takes longer is not confirmed. The solutions take a few seconds.
const MOST_CPU: Duration = Duration::from_secs(300);

#[derive(Clone)]
pub struct Confirmer {
    pub store: Store,
    pub runner: Runner,
    pub tick: Duration,
}

impl Confirmer {
    /// In a cluster two nodes may play the same pass. They get the same result.
    pub async fn run(self, new_pass: Arc<Notify>) {
        let mut users = HashSet::new();
        let mut running = FuturesUnordered::new();
        loop {
            let enough = (USERS_AT_ONCE * LESSONS.len()) as u64;
            for (user, lesson) in self.store.passes_to_confirm(enough).await.unwrap_or_default() {
                if users.len() < USERS_AT_ONCE && users.insert(user) {
                    running.push(self.clone().confirm_or_pause(user, lesson));
                }
            }
            tokio::select! {
                Some(user) = running.next() => {
                    users.remove(&user);
                }
                () = new_pass.notified() => {}
                () = sleep(self.tick) => {}
            }
        }
    }

    /// After any failure the pass stays in the queue. This gives `user` back.
    async fn confirm_or_pause(self, user: UserId, lesson: String) -> UserId {
        let tick = self.tick;
        let outcome = tokio::spawn(async move { self.confirm(user, &lesson).await }).await;
        if !matches!(outcome, Ok(Ok(()))) {
            sleep(tick).await;
        }
        user
    }

    async fn confirm(&self, user: UserId, lesson: &str) -> ServerResult<()> {
        let Some(code) = self.store.code_to_confirm(user, lesson).await? else { return Ok(()) };
        let has_passed = match exercises().iter().find(|exercise| exercise.name == lesson) {
            Some(exercise) => self.passes(exercise, Code::new(&code)).await?,
            None => false,
        };
        Ok(self.store.settle_pass(user, lesson, &code, has_passed).await?)
    }

    /// It stops as soon as the answer is known.
    async fn passes(&self, exercise: &Exercise, code: Code) -> ServerResult<bool> {
        let goal = exercise.goal;
        let opponent = Code::new(match goal.opponent {
            GoalOpponent::House(house) => house_code(house),
            GoalOpponent::Starter => exercise.starter,
        });
        let mut counted = 0;
        let mut cpu = Duration::ZERO;
        for number in 0..goal.games {
            let games_left = goal.games - number;
            if counted >= goal.needed || counted + games_left < goal.needed || cpu > MOST_CPU {
                break;
            }
            let (seed, seat) = seed_and_seat(Goal::series(), number);
            let codes = PerSeat::seen_from(seat, &code, &opponent);
            let mut game = Match::new(seed, WallCount::STANDARD, goal.budget);
            while let Some(request) = game.next_request() {
                let mover = request.line.seat;
                let (report, took) =
                    self.runner.play(Lane::Scheduled, codes[mover].clone(), request).await?;
                game.report_and_play(mover, report.answer());
                cpu += took;
            }
            counted += u64::from(goal.judge(&game, seat) == GoalVerdict::Counts);
        }
        Ok(counted >= goal.needed)
    }
}
