//! The most disk space that one user may take.

use kob_protocol::{ErrorCode, UserId};
use kob_store::Store;

use super::{ServerResult, require};

#[derive(Clone)]
pub struct Quota {
    pub(crate) store: Store,
    pub(crate) bytes: u64,
}

impl Quota {
    /// For whatever would add to the user's space. What is let through is stored whole, even if it then
    /// goes over, so that no game or tournament stops halfway.
    pub async fn require_room(&self, user: UserId) -> ServerResult<()> {
        let used = self.store.space_used_by(user).await?;
        require(used.total() < self.bytes, ErrorCode::OverQuota)
    }
}
