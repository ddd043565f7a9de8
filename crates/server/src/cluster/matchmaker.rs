//! `kob matchmaker`: the pairing of players and the scheduler, for a cluster. Any number may run.
//! The one that holds an advisory lock works, and it keeps nothing that the next would need.

use std::time::Duration;

use kob_store::{Database, NodeId, Store};
use tokio::time::sleep;

use crate::{
    cluster::{
        Nats,
        bus::{Bell, Bus, Subject},
    },
    competition::{scheduler, scheduler::Schedule},
    live::{lobby::Lobby, matchmaker::pair_players},
    runner::Runner,
};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Looks in a row without NATS, after which another matchmaker may do better.
const STRIKES: u32 = 6;

/// It ends only if it cannot start.
pub async fn serve_as_matchmaker(
    database: &Database,
    nats: &Nats,
    schedule: Schedule,
) -> anyhow::Result<()> {
    let _claim = database.join(NodeId::random()?).await?;
    let bus = &nats.connect("matchmaker").await?;
    let store = Store::open(database).await?;
    store.seat_house_bots().await?;
    let (lobby, runner) = (Lobby::new(Some(store.clone())), Runner::in_a_cluster(bus).await?);
    let queue_changed = Bell::wired_from(bus, Subject::QueueChanged).await?;
    let schedule_changed = Bell::wired_from(bus, Subject::ScheduleChanged).await?;
    let woken = store.clone();
    tokio::spawn(async move {
        loop {
            schedule_changed.rung().await;
            woken.note_schedule_change();
        }
    });
    let propose = |pair| async move { _ = bus.send(Subject::Pairs, &pair).await };
    loop {
        // Dropping the lock ends its session, which is how the lead is given up.
        let lead = loop {
            if bus.require_connected().is_ok()
                && let Ok(lead) = database.lead().await
            {
                break lead;
            }
            sleep(LOOK_EVERY).await;
        };
        if !lead.is_ours().await {
            tracing::info!("standing by");
            lead.until_taken().await;
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), "pairing and scheduling");
        tokio::select! {
            () = pair_players(lobby.clone(), queue_changed.clone(), propose) => {}
            () = scheduler::run(store.clone(), runner.clone(), schedule) => {}
            () = lead.until_lost() => tracing::warn!("lost the lead"),
            () = until_cut_off(bus) => tracing::warn!("gave up the lead, since NATS is away"),
        }
    }
}

async fn until_cut_off(bus: &Bus) {
    let mut strikes = 0;
    while strikes < STRIKES {
        sleep(LOOK_EVERY).await;
        strikes = if bus.require_connected().is_ok() { 0 } else { strikes + 1 };
    }
}
