//! Makes each day's backup. A server may run only during lessons, so it has no set hour: the backup
//! is made as soon as the server finds that today has none.

use std::time::Duration;

use kob_protocol::BackupStatus;
use kob_store::{BackupFolder, Store};
use tokio::{sync::watch, time::sleep};

pub struct DailyBackups {
    folder: Option<BackupFolder>,
    failure: watch::Receiver<Option<String>>,
}

impl DailyBackups {
    pub fn start(folder: Option<BackupFolder>, store: Store, tick: Duration) -> Self {
        let (report, failure) = watch::channel(None);
        if let Some(folder) = folder.clone() {
            tokio::spawn(keep_backing_up(folder, store, tick, report));
        }
        Self { folder, failure }
    }

    pub fn status(&self) -> BackupStatus {
        BackupStatus {
            enabled: self.folder.is_some(),
            latest: self.folder.as_ref().and_then(BackupFolder::latest),
            failure: self.failure.borrow().clone(),
        }
    }
}

async fn keep_backing_up(
    folder: BackupFolder,
    store: Store,
    tick: Duration,
    report: watch::Sender<Option<String>>,
) {
    loop {
        // An empty site may be a mistake in `--data`, and must not push a real one's backups out.
        if store.has_users().await == Ok(true) {
            let failure = folder.back_up_unless_done_today().await.err();
            let cause = failure.map(|failure| format!("{failure:#}"));
            if cause.is_some() {
                tracing::error!(cause, "cannot make today's backup");
            }
            report.send_replace(cause);
        }
        sleep(tick).await;
    }
}
