//! Gets a module to a runner, which has no database. A job only names its module, and a runner that
//! lacks it asks the job's sender. NATS takes 1 MB a message, so it comes in parts.

use std::time::Duration;

use kob_protocol::ModuleRef;
use tokio::time::timeout;

use super::JobReply;
use crate::{
    cluster::bus::{Bus, ReplyAddress, Subject},
    common::{ServerResult, internal, random_bits},
};

const PART_BYTES: usize = 256 * 1024;

/// No part is empty, so an empty message says that the module has been deleted.
pub async fn send(bus: &Bus, address: u64, module: Option<Vec<u8>>) -> ServerResult<()> {
    let to = Subject::ModuleParts(address);
    let Some(module) = module else { return bus.publish_bytes(to, Vec::new()).await };
    for part in module.chunks(PART_BYTES) {
        bus.publish_bytes(to, part.to_vec()).await?;
    }
    Ok(())
}

/// `None` if the module has been deleted. If a part is lost, this fails and the job is offered again.
pub async fn fetch(
    bus: &Bus,
    name: &str,
    jobs_sender: &ReplyAddress,
    patience: Duration,
) -> ServerResult<Option<Vec<u8>>> {
    let wanted: ModuleRef = name.parse().map_err(|()| internal("the job names no module"))?;
    let address = random_bits()?;
    let mut parts = bus.subscribe(Subject::ModuleParts(address)).await?;
    bus.reply(jobs_sender, &JobReply::NeedsModule(address)).await;
    let mut module = Vec::new();
    while module.len() < wanted.bytes {
        let part = timeout(patience, parts.next_bytes()).await.ok().flatten();
        let part = part.ok_or_else(|| internal("a part of a module did not come"))?;
        if part.is_empty() {
            return Ok(None);
        }
        module.extend(part);
    }
    Ok(Some(module))
}
