//! Turns of another user's bot, for a game that runs in the caller's browser. The server keeps
//! nothing between them: the bot's memory travels sealed, since it can give away as much as code.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Call, Reply, internal, random_bytes, runner::Lane, workshop::read_position};
use crate::{
    protocol::{
        ApiError, BotId, ErrorCode, Failure, Memory, SparringMove, TurnReport, TurnRequest, UserId,
    },
    rules::Seed,
    sandbox::Code,
};

/// A page asks for one at a time. This leaves room for a few tabs, and for turns that were given up.
const TURNS_PER_USER: usize = 4;

/// Keeps one user from crowding out the others.
#[derive(Default)]
pub struct SparringPlaces(Mutex<HashMap<UserId, Weak<Semaphore>>>);

impl SparringPlaces {
    fn admit(&self, user: UserId) -> Reply<OwnedSemaphorePermit> {
        let mut by_user = self.0.lock().unwrap_or_else(PoisonError::into_inner);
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
            site.runner.play(Lane::Sparring, code, request).await
        });
        Ok(played.await.map_err(internal)??)
    }
}
