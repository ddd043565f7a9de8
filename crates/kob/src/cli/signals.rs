//! The signals that ask a service to stop.

use std::io;

use tokio::signal::unix::{Signal, SignalKind, signal};

pub struct Signals {
    terminate: Signal,
    interrupt: Signal,
}

#[derive(PartialEq)]
pub enum Urgency {
    /// SIGTERM, as from a service manager.
    Gentle,
    /// Ctrl+C.
    AtOnce,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let terminate = signal(SignalKind::terminate())?;
        let interrupt = signal(SignalKind::interrupt())?;
        Ok(Self { terminate, interrupt })
    }

    pub async fn next(&mut self) -> Urgency {
        tokio::select! {
            _ = self.terminate.recv() => Urgency::Gentle,
            _ = self.interrupt.recv() => Urgency::AtOnce,
        }
    }
}
