//! Hands jobs to the runners of a cluster. A turn gives the same answer wherever it runs and however
//! often, so one that may have been lost is simply sent again.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};

use super::{Done, Job, Lane, Places, RunnerError};
use crate::{
    cluster::bus::{Bus, Delivery, Subject},
    common::{ServerResult, random_bits},
};

/// How often a runner says that it is there, and that it is still at a job.
pub const HEARTBEAT: Duration = Duration::from_millis(500);
/// After which it is taken for dead.
pub const SILENCE: Duration = Duration::from_secs(3);
/// How long a job waits while there is no runner at all: enough to restart one in a live game, and
/// not long while a page waits for its answer.
const PATIENCE_IN_A_GAME: Duration = Duration::from_secs(15);
const PATIENCE_OF_A_PAGE: Duration = Duration::from_secs(2);
/// While other processes have all the workers.
const FIRST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(32);
/// How long a job that fails goes on being offered. A worker that has failed rests for as long, so
/// that the job finds a sound one however many are broken.
pub const RECOVERY: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Working,
    Finished(Result<Done, RunnerError>),
}

pub struct Dispatcher {
    bus: Bus,
    workers: watch::Receiver<usize>,
    /// NATS keeps no queue, so jobs wait their turn here.
    pub places: [Places; 3],
}

impl Dispatcher {
    pub fn new(bus: Bus, workers: watch::Receiver<usize>) -> Self {
        let places = Lane::ALL.map(|_| Places::following(workers.clone(), |workers| workers));
        Self { bus, workers, places }
    }

    pub async fn run(&self, lane: Lane, job: &Job) -> Result<Done, RunnerError> {
        let patience = match (lane, &job.turn) {
            (Lane::Scheduled, _) => Duration::MAX,
            (Lane::Live, Some(_)) => PATIENCE_IN_A_GAME,
            _ => PATIENCE_OF_A_PAGE,
        };
        tokio::select! {
            outcome = self.keep_offering(lane, job) => outcome,
            _ = self.deserted_for(patience) => Err(RunnerError::NoRunner),
        }
    }

    async fn keep_offering(&self, lane: Lane, job: &Job) -> Result<Done, RunnerError> {
        let (mut pause, mut first_failure) = (FIRST_PAUSE, None);
        let _place = self.places[lane as usize].take().await;
        loop {
            match self.offer(lane, job).await {
                Ok(Some(Err(error)))
                    if first_failure.get_or_insert_with(Instant::now).elapsed() < RECOVERY =>
                {
                    tracing::warn!(%error, "a runner failed, so its job is offered again");
                }
                Ok(Some(outcome)) => return outcome,
                Ok(None) | Err(_) => {}
            }
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
            _ = self.workers.clone().wait_for(|&workers| workers > 0).await;
        }
    }

    /// `None` if no runner was free, or if the one that took it fell silent.
    async fn offer(
        &self,
        lane: Lane,
        job: &Job,
    ) -> ServerResult<Option<Result<Done, RunnerError>>> {
        self.bus.require_connected()?;
        let address = Subject::Answers(random_bits()?);
        let mut answers = self.bus.listen(address).await?;
        self.bus.send_from(address, Subject::Turns(lane), job).await?;
        while let Ok(delivery) = timeout(SILENCE, answers.delivery()).await {
            match delivery {
                Some(Delivery::Message(Answer::Working, _)) => {}
                Some(Delivery::Message(Answer::Finished(outcome), _)) => return Ok(Some(outcome)),
                Some(Delivery::NobodyListens) | None => return Ok(None),
            }
        }
        tracing::warn!("a runner fell silent, so its job is offered again");
        Ok(None)
    }

    async fn deserted_for(&self, patience: Duration) {
        let mut workers = self.workers.clone();
        while workers.wait_for(|&workers| workers == 0).await.is_ok() {
            if timeout(patience, workers.wait_for(|&workers| workers > 0)).await.is_err() {
                return;
            }
        }
    }
}
