//! Uploading and downloading WebAssembly modules. An upload gives the code with which a bot is then saved.

use std::time::Duration;

use kob_protocol::{ErrorCode, MODULE_MAGIC};
use kob_sandbox::Code;
use kob_store::Store;
use tokio::{task::spawn_blocking, time::sleep};

use super::Bots;
use crate::{
    access::{Actor, policy},
    common::{ServerResult, internal, require},
};

impl Bots {
    /// The HTTP layer has limited its size. It is compiled when it is saved.
    pub async fn upload_module(&self, actor: &Actor, bytes: &[u8]) -> ServerResult<String> {
        let user = policy::signed_in(actor)?.id;
        require(bytes.starts_with(MODULE_MAGIC), ErrorCode::NotAModule)?;
        self.quota.require_room(user).await?;
        let to_hash = bytes.into();
        let code = spawn_blocking(|| Code::of_module(to_hash)).await.map_err(internal)?;
        self.store.add_module(code.text(), user, bytes.to_vec()).await?;
        Ok(code.text().to_owned())
    }

    /// [`kob_protocol::ModuleRef`] says why any user may have a module whose name they know.
    pub async fn module(&self, actor: &Actor, name: &str) -> ServerResult<Vec<u8>> {
        policy::signed_in(actor)?;
        require(name.parse::<kob_protocol::ModuleRef>().is_ok(), ErrorCode::NotFound)?;
        Ok(self.store.module(name).await?.ok_or(ErrorCode::NotFound)?)
    }
}

/// Deleting a bot deletes its modules at once. This finds uploads that were never saved, and modules
/// whose last copy was in a tournament or an assignment.
pub async fn delete_unused_modules_every(period: Duration, store: Store) {
    loop {
        sleep(period).await;
        // The store logs a failure, and the next round makes up for it.
        _ = store.delete_unused_modules().await;
    }
}
