//! Turns of another user's bot, for a game that runs in the caller's browser.
//!
//! The server keeps nothing between turns, so the browser holds the bot's memory. That can give away
//! as much as its code would, so it is encrypted.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use kob_protocol::{BotId, ErrorCode, SealKey, SparringMove, TurnReport, UserId};
use kob_rules::{Memory, Seed, TurnRequest};
use kob_sandbox::Code;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Bots, workshop::read_position};
use crate::{
    access::{Actor, policy},
    common::{ServerResult, internal, random_bytes},
    runner::Lane,
};

/// A page asks for one at a time. This leaves room for a few tabs, and for turns that were given up.
const TURNS_PER_USER: usize = 4;

/// A semaphore for each user, so that one cannot crowd out the others.
#[derive(Clone, Default)]
pub struct TurnsPerUser(Arc<Mutex<HashMap<UserId, Weak<Semaphore>>>>);

impl TurnsPerUser {
    fn try_acquire(&self, user: UserId) -> ServerResult<OwnedSemaphorePermit> {
        let mut semaphores = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        semaphores.retain(|_, semaphore| semaphore.strong_count() > 0);
        let in_use = semaphores.get(&user).and_then(Weak::upgrade);
        let semaphore = in_use.unwrap_or_else(|| Arc::new(Semaphore::new(TURNS_PER_USER)));
        semaphores.insert(user, Arc::downgrade(&semaphore));
        semaphore.try_acquire_owned().map_err(|_| ErrorCode::TooFast.into())
    }
}

impl Bots {
    /// `sealed_memory` is what the bot's previous turn returned.
    pub async fn spar(
        &self,
        actor: &Actor,
        id: BotId,
        position: &str,
        seed: Seed,
        sealed_memory: Option<&str>,
    ) -> ServerResult<SparringMove> {
        let user = policy::signed_in(actor)?.id;
        let opponent = self.opposing(actor, id).await?;
        let key = self.secret.seal_key(&format!("memory of bot {id} v{}", opponent.bot.version));
        let line = read_position(position)?;
        let memory = open_memory(key, sealed_memory)?;

        let request = TurnRequest { line, seed, budget: self.budget, memory };
        let (report, _) = self.play_one_turn(user, opponent.code, request).await?;
        let answer = report.answer();
        Ok(SparringMove {
            direction: answer.choice.ok(),
            forfeit: answer.choice.err(),
            memory: seal_memory(key, answer.memory)?,
        })
    }

    /// Plays a turn that is part of no game on the server, for `user`. It gives the CPU time too.
    pub(super) async fn play_one_turn(
        &self,
        user: UserId,
        code: Code,
        request: TurnRequest,
    ) -> ServerResult<(TurnReport, Duration)> {
        let permit = self.sparring_turns.try_acquire(user)?;
        let runner = self.runner.clone();
        // A task of its own, so that a caller who hangs up does not get their permit back early.
        let turn = tokio::spawn(async move {
            let _permit = permit;
            runner.play(Lane::Sparring, code, request).await
        });
        Ok(turn.await.map_err(internal)??)
    }
}

fn open_memory(key: SealKey, sealed: Option<&str>) -> ServerResult<Memory> {
    let Some(sealed) = sealed else { return Ok(Memory::default()) };
    let json = key.open(sealed).ok_or(ErrorCode::PartnerChanged)?;
    Ok(Memory(Some(json)))
}

fn seal_memory(key: SealKey, memory: Memory) -> ServerResult<Option<String>> {
    let Some(json) = memory.0 else { return Ok(None) };
    let sealed = key.seal(random_bytes()?, &json);
    sealed.map(Some).ok_or_else(|| internal("a memory cannot be sealed"))
}
