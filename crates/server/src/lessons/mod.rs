//! Progress in the lessons. A browser can claim anything, so the server confirms each pass itself.

mod confirming;
mod course;

use std::{sync::Arc, time::Duration};

use kob_protocol::{AllowedBots, BotId, ErrorCode, Failure, LESSONS, LessonProgress};
pub use kob_store::LessonAttempt;
use kob_store::Store;
use tokio::sync::Notify;

use self::confirming::Confirmer;
pub use self::course::{Exercise, exercises};
use crate::{
    access::{Actor, policy},
    bots::{Bots, require_rhai},
    common::{ServerResult, require},
    runner::Runner,
};

pub struct Lessons {
    store: Store,
    bots: Bots,
    new_pass: Arc<Notify>,
}

impl Lessons {
    pub(crate) fn start(store: Store, bots: Bots, runner: Runner, tick: Duration) -> Self {
        let new_pass = Arc::new(Notify::new());
        tokio::spawn(Confirmer { store: store.clone(), runner, tick }.run(new_pass.clone()));
        Self { store, bots, new_pass }
    }

    pub async fn progress(&self, actor: &Actor) -> ServerResult<LessonProgress> {
        let user = policy::fully_signed_in(actor)?.id;
        Ok(self.store.lesson_progress(user).await?)
    }

    pub async fn attempt(
        &self,
        actor: &Actor,
        lesson: &str,
        attempt: LessonAttempt,
    ) -> ServerResult<LessonProgress> {
        let user = policy::fully_signed_in(actor)?.id;
        require(LESSONS.contains(&lesson), ErrorCode::NotFound)?;
        require_rhai(&attempt.code)?;
        self.store.add_lesson_attempt(user, lesson, attempt).await?;
        self.new_pass.notify_one();
        self.progress(actor).await
    }

    /// Makes one of the actor's bots that of the lessons, unless they have one.
    pub async fn adopt(&self, actor: &Actor, bot: BotId) -> ServerResult<LessonProgress> {
        let user = policy::fully_signed_in(actor)?.id;
        policy::use_kind(self.bots.own(actor, bot).await?.kind, AllowedBots::Rhai)?;
        self.store.adopt_lessons_bot(user, bot).await?;
        self.progress(actor).await
    }
}

/// A failure as a browser reports it. It only explains an attempt, so one that is unfit is left out.
pub fn read_failure(json: &str) -> Option<Failure> {
    const LONGEST_BYTES: usize = 4096;
    serde_json::from_str(json).ok().filter(|_| json.len() <= LONGEST_BYTES)
}
