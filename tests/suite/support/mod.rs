pub mod cluster;
pub mod command;

pub mod laps;

pub mod postgres;

pub mod server;
pub mod service;
pub mod socket;
