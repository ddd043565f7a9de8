//! Starting, stopping, backing up and breaking a server.

mod backups;
mod crashes;
mod outages;
mod starting;
mod stopping;
mod watching;
