//! Showing who uses the disk, and making room.

use kob_protocol::{Deleted, OwnStorage, SiteStorage};
use kob_store::Store;

use crate::{
    access::{Actor, policy},
    common::ServerResult,
};

const USERS_SHOWN: u32 = 10;

pub struct Storage {
    pub(crate) store: Store,
    pub(crate) quota: u64,
}

impl Storage {
    pub async fn own(&self, actor: &Actor) -> ServerResult<OwnStorage> {
        let used = self.store.space_used_by(policy::signed_in(actor)?.id).await?;
        Ok(OwnStorage { used, quota: self.quota })
    }

    pub async fn of_site(&self, actor: &Actor) -> ServerResult<SiteStorage> {
        policy::administer(actor)?;
        let users = self.store.users_using_most_space(USERS_SHOWN).await?;
        Ok(SiteStorage { quota: self.quota, users })
    }

    pub async fn delete_practice_games(&self, actor: &Actor) -> ServerResult<Deleted> {
        let user = policy::fully_signed_in(actor)?.id;
        Ok(Deleted { deleted: self.store.delete_practice_games(user).await? })
    }
}
