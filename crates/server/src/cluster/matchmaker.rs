//! `kob matchmaker`: the pairing of players and the scheduler, for a cluster. Any number may run.
//! Only the leader works, which is the one that holds an advisory lock. All that the next leader
//! needs is in the database.

use std::sync::Arc;

use kob_store::{Database, DatabaseLock, NodeId, Store};
use tokio::{sync::Notify, time::sleep};

use super::{
    Nats, NatsSwitchboard,
    bus::{Bus, Subject},
    cluster_runner, wakeups,
};
use crate::{
    common::Timings,
    competition::scheduler::{self, SchedulerSettings},
    live::{lobby_store::LobbyStore, matchmaker},
};

/// It ends only if it cannot start, or a server on its own has taken the database.
pub async fn serve_as_matchmaker(
    database: &Database,
    nats: &Nats,
    schedule: SchedulerSettings,
    timings: Arc<Timings>,
) -> anyhow::Result<()> {
    let lock = database.lock_as_cluster_node(NodeId::random()?).await?;
    tokio::select! {
        failure = work(database, &lock, nats, schedule, timings) => failure,
        failure = lock.taken_away() => Err(failure),
    }
}

async fn work(
    database: &Database,
    lock: &DatabaseLock,
    nats: &Nats,
    schedule: SchedulerSettings,
    timings: Arc<Timings>,
) -> anyhow::Result<()> {
    let bus = &nats.connect("matchmaker", &timings).await?;
    let store = Store::open(database, lock).await?;
    store.add_house_bots_to_ladder().await?;
    let switchboard = NatsSwitchboard::for_matchmaker(bus.clone(), &timings);
    let runner = cluster_runner(bus, &store, &timings, switchboard).await?;
    let lobby = LobbyStore(store.clone());

    let queue_changed = Arc::new(Notify::new());
    let wake_matchmaker = {
        let queue_changed = queue_changed.clone();
        move || queue_changed.notify_one()
    };
    wakeups::subscribe(bus, Subject::QueueChanged, timings.leader_poll, wake_matchmaker).await?;
    let wake_scheduler = {
        let store = store.clone();
        move || store.note_schedule_change()
    };
    wakeups::subscribe(bus, Subject::ScheduleChanged, timings.leader_poll, wake_scheduler).await?;

    let propose = |pair| async move { bus.publish(Subject::Pairs, &pair).await };
    loop {
        // Dropping `lead` ends its database session, which releases the lock.
        let lead = loop {
            if bus.require_connected().is_ok()
                && let Ok(lead) = database.leader_lock().await
            {
                break lead;
            }
            sleep(timings.leader_tick).await;
        };
        if !lead.is_ours().await {
            tracing::info!("standing by");
            lead.until_taken().await;
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), "pairing and scheduling");
        tokio::select! {
            () = matchmaker::run(&lobby, &queue_changed, &timings, propose) => {}
            () = scheduler::run(store.clone(), runner.clone(), schedule, timings.scheduler_pause) => {}
            () = lead.until_lost() => tracing::warn!("lost the lead"),
            () = until_nats_is_lost(bus, &timings) => {
                tracing::warn!("gave up the lead, since NATS is away");
            }
        }
    }
}

/// Finishes when NATS has been unreachable for so long that another matchmaker may do better.
async fn until_nats_is_lost(bus: &Bus, timings: &Timings) {
    let mut strikes = 0;
    while strikes < timings.leader_strikes() {
        sleep(timings.leader_tick).await;
        strikes = if bus.require_connected().is_ok() { 0 } else { strikes + 1 };
    }
}
