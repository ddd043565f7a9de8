//! The bot ladder: who is on it, and by what rules it pairs and rates. `scheduler` plays its games.

mod form;
pub mod pairing;
#[cfg(test)]
mod simulation;

pub use self::form::{Form, outcome};
use super::{Call, Reply, require};
use crate::protocol::{Bot, BotId, ErrorCode};

impl Call {
    /// Puts a version on the ladder. It also ends a pause.
    pub async fn enter_ladder(&self, id: BotId, version: Option<i32>) -> Reply<Bot> {
        let bot = self.own_bot(id).await?;
        let chosen = self.version(id, version.unwrap_or(bot.version)).await?;
        require(chosen.compile_error.is_none(), ErrorCode::BotDoesNotCompile)?;
        self.site.store.enter_ladder(&Bot { version: chosen.version, ..bot }).await?;
        self.site.schedule_changed.ring();
        self.own_bot(id).await
    }

    pub async fn leave_ladder(&self, id: BotId) -> Reply<Bot> {
        self.own_bot(id).await?;
        self.site.store.leave_ladder(id).await?;
        self.site.schedule_changed.ring();
        self.own_bot(id).await
    }
}
