//! The processes of a connected bot. It may be in several games at once, and any of them takes any turn.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use kob_rules::{Memory, PositionLine, Seed, TurnRequest};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout_at};

use crate::cli::any_bot::{Decision, LimitFlags, LoadedBot, RunningBot};

pub struct Players {
    bot: LoadedBot,
    limits: LimitFlags,
    seed: Seed,
    free_copies: Semaphore,
    /// A stack, so that one game at a time needs only one process.
    idle: Mutex<Vec<RunningBot>>,
}

impl Players {
    pub fn new(bot: LoadedBot, limits: LimitFlags, jobs: usize) -> anyhow::Result<Self> {
        let seed = Seed::from_bits(getrandom::u64()?);
        Ok(Self { bot, limits, seed, free_copies: Semaphore::new(jobs), idle: Mutex::default() })
    }

    /// `None` if no process is free before the site stops waiting.
    pub async fn decide(
        &self,
        line: PositionLine,
        memory: Memory,
        deadline: Instant,
    ) -> anyhow::Result<Option<Decision>> {
        let Ok(_permit) = timeout_at(deadline.into(), self.free_copies.acquire()).await else {
            return Ok(None);
        };
        let idle = self.idle().pop();
        let mut player = idle.map_or_else(|| self.bot.start(self.limits), Ok)?;
        let request = TurnRequest { line, seed: self.seed, budget: self.limits.budget(), memory };
        let (decision, player) = spawn_blocking(move || (player.decide(&request), player)).await?;
        self.idle().push(player);
        decision.map(Some)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<RunningBot>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
