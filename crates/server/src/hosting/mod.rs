//! What the site does for its host, unasked: backups, and the check of its health.

mod backups;
mod write_check;

pub(crate) use self::{backups::DailyBackups, write_check::WriteCheck};
