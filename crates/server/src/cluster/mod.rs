//! Running as several processes, which talk over NATS and share a PostgreSQL database.
//!
//! There are three kinds of process. A web node (`kob serve`) has a [`ClusterCoordinator`] for live
//! play, and a [`cluster_runner`] for bots' turns. `kob runner` plays those turns, and
//! `kob matchmaker` pairs players and schedules games.

mod bus;
mod coordinator;
mod matchmaker;
mod notices;
mod relay;
mod runners;
mod switchboard;
mod wakeups;

pub use self::{bus::Nats, matchmaker::serve_as_matchmaker, runners::serve_as_runner};
pub(crate) use self::{
    coordinator::ClusterCoordinator, runners::cluster_runner, switchboard::NatsSwitchboard,
    wakeups::publish_schedule_changes,
};
