//! Turns of another user's bot, for a game that runs in the caller's browser. The server keeps
//! nothing between them: the bot's memory travels sealed, since it can give away as much as code.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Call, Reply, Runner, internal, random_bytes, workshop::read_position};
use crate::{
    protocol::{
        ApiError, BotId, ErrorCode, Failure, Memory, SparringMove, TurnReport, TurnRequest, UserId,
    },
    rules::Seed,
    sandbox::{Code, Launcher},
};

/// A page asks for one at a time. This leaves room for a few tabs, and for turns that were given up.
const TURNS_PER_USER: usize = 4;

/// Keeps sparring from crowding out live games, and one user from crowding out the others.
pub struct SparringPlaces {
    runner: Runner,
    by_user: Mutex<HashMap<UserId, Weak<Semaphore>>>,
}

impl SparringPlaces {
    pub fn new(launcher: Launcher, workers: usize) -> Self {
        Self { runner: Runner::new(launcher.yielding(), workers), by_user: Mutex::default() }
    }

    fn admit(&self, user: UserId) -> Reply<OwnedSemaphorePermit> {
        let mut by_user = self.by_user.lock().unwrap_or_else(PoisonError::into_inner);
        by_user.retain(|_, places| places.strong_count() > 0);
        let places = by_user.get(&user).and_then(Weak::upgrade);
        let places = places.unwrap_or_else(|| Arc::new(Semaphore::new(TURNS_PER_USER)));
        by_user.insert(user, Arc::downgrade(&places));
        places.try_acquire_owned().map_err(|_| ErrorCode::TooFast.into())
    }
}

impl Call {
    pub async fn spar(
        &self,
        id: BotId,
        position: &str,
        seed: Seed,
        memory: Option<&str>,
    ) -> Reply<SparringMove> {
        let partner = self.sparring_partner(id).await?;
        let key = self.site.seal_key(&format!("memory of bot {id} v{}", partner.bot.version));
        let opened = memory.map(|sealed| key.open(sealed).ok_or(ErrorCode::PartnerChanged));
        let request = TurnRequest {
            line: read_position(position)?,
            seed,
            budget: self.site.settings.budget,
            memory: Memory(opened.transpose()?),
        };
        let (report, _) = self.play_a_lone_turn(partner.code, request).await?;
        let seal = |json: String| -> Result<_, ApiError> {
            key.seal(random_bytes()?, &json).ok_or_else(|| internal("a memory cannot be sealed"))
        };
        Ok(SparringMove {
            forfeit: report.choice.as_ref().err().map(Failure::reason),
            direction: report.choice.ok(),
            memory: report.memory.0.map(seal).transpose()?,
        })
    }

    /// A turn that is part of no game on the server, with its CPU time.
    pub(super) async fn play_a_lone_turn(
        &self,
        code: Code,
        request: TurnRequest,
    ) -> Reply<(TurnReport, Duration)> {
        let (site, admitted) = (self.site.clone(), self.site.sparring.admit(self.signed_in()?.id)?);
        // A task of its own, so that a caller who hangs up does not get their place back early.
        let played = tokio::spawn(async move {
            let _place = admitted;
            site.sparring.runner.play_timed(code, request).await
        });
        played.await.map_err(internal)?.map_err(internal)
    }
}
