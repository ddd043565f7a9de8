//! Starting, stopping, backing up and breaking a server.

mod backups;
mod connections;
mod crashes;
mod daily_backups;
mod outages;
mod restarts;
#[cfg(target_os = "linux")]
mod service_unit;
mod silent_outages;
mod starting;
mod stopping;
mod watching;
