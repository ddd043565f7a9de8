//! Starting, stopping, backing up and breaking a server.

mod backups;
mod connections;
mod crashes;
mod outages;
mod restarts;
mod starting;
mod stopping;
mod watching;
