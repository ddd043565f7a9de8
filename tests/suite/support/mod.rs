pub mod allocations;
pub mod command;
pub mod games;
pub mod plain;
pub mod script;
pub mod server;
pub mod socket;
