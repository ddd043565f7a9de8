//! `kob runner`: the pools alone, taking jobs from NATS. It knows no database and no secret.

use std::{pin::pin, sync::Arc};

use kob_sandbox::Launcher;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{interval, sleep, timeout},
};

use super::{
    Job, Lane, Pool,
    census::Presence,
    remote::{Answer, HEARTBEAT, RECOVERY},
};
use crate::{
    cluster::{
        Nats,
        bus::{Bus, Inbox, Subject},
    },
    common::{ServerResult, random_bits},
};

/// Each lane gets `workers`. Once `stop` comes, it finishes the jobs in hand and takes no more.
pub async fn serve_as_runner(
    nats: &Nats,
    workers: u16,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let bus = nats.connect("runner").await?;
    let (stopping, is_stopping) = watch::channel(false);
    let mut shifts = JoinSet::new();
    for lane in Lane::ALL {
        let pool = Arc::new(Pool::new(Launcher::this_program()?, lane, workers.into()));
        for _ in 0..workers {
            let first = bus.take_one(Subject::Turns(lane)).await?;
            shifts.spawn(work(bus.clone(), lane, pool.clone(), first, is_stopping.clone()));
        }
    }
    tracing::info!(version = env!("CARGO_PKG_VERSION"), workers, "taking turns");

    let presence = Presence { version: Subject::VERSION, runner: random_bits()?, workers };
    let (mut beats, mut stop) = (interval(HEARTBEAT), pin!(stop));
    loop {
        tokio::select! {
            _ = beats.tick() => drop(bus.send(Subject::Runners, &presence).await),
            () = &mut stop => break,
        }
    }
    stopping.send_replace(true);
    _ = bus.send(Subject::Runners, &Presence { workers: 0, ..presence }).await;
    shifts.join_all().await;
    bus.flush().await;
    Ok(())
}

async fn work(
    bus: Bus,
    lane: Lane,
    pool: Arc<Pool>,
    mut offers: Inbox<Job>,
    mut is_stopping: watch::Receiver<bool>,
) -> ServerResult<()> {
    loop {
        let offer = tokio::select! {
            biased;
            offer = offers.next() => offer,
            _ = is_stopping.wait_for(|&is_stopping| is_stopping) => return Ok(()),
        };
        let mut finished = None;
        if let Some((job, asker)) = offer {
            let mut running = pin!(pool.run(job));
            let outcome = loop {
                match timeout(HEARTBEAT, &mut running).await {
                    Ok(outcome) => break outcome,
                    Err(_) => bus.answer(&asker, &Answer::Working).await,
                }
            };
            if let Err(error) = &outcome {
                tracing::error!(%error, "a worker failed, and rests");
                bus.answer(&asker, &Answer::Finished(outcome)).await;
                sleep(RECOVERY).await;
            } else {
                finished = Some((asker, Answer::Finished(outcome)));
            }
        }
        // Before the answer, so that the game's next turn finds this worker free.
        let takes_more = !*is_stopping.borrow();
        if takes_more {
            offers = bus.take_one(Subject::Turns(lane)).await?;
        }
        if let Some((asker, answer)) = finished {
            bus.answer(&asker, &answer).await;
        }
        if !takes_more {
            return Ok(());
        }
    }
}
