//! The backups that a SQLite site makes of itself: one each day, and one before each upgrade.

use std::{
    fs::{self, DirBuilder},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use kob_protocol::Backup;

use super::{
    Database,
    backup::{UNFINISHED, back_up_over},
    schema::Schema,
};
use crate::entities::values::{now, timestamp};

/// A temporary folder of this age was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_hours(1);

/// Each series is rotated by itself, so that a week of days does not push out the way back from an
/// upgrade.
#[derive(Clone, Copy)]
enum Series {
    Daily,
    BeforeUpgrade,
}

impl Series {
    /// The folder may also hold the host's own files, which must not be rotated.
    fn has(self, name: &str) -> bool {
        let shape = name.replace(|letter: char| letter.is_ascii_digit(), "0");
        match self {
            Self::Daily => shape == "daily-0000-00-00.sqlite",
            Self::BeforeUpgrade => shape == "before-upgrade-m0000.sqlite",
        }
    }
}

#[derive(Clone)]
pub struct BackupFolder {
    site: PathBuf,
    folder: PathBuf,
    keep: usize,
}

impl BackupFolder {
    /// `None` for PostgreSQL, which has its own tools. By default the folder is beside the database.
    pub fn of(database: &Database, folder: Option<PathBuf>, keep: usize) -> Option<Self> {
        let Database::Sqlite(site) = database else { return None };
        // Two sites' databases may be in one folder.
        let folder = folder.unwrap_or_else(|| site.with_extension("backups"));
        Some(Self { site: site.clone(), folder, keep })
    }

    /// Backs up a site that is about to be migrated, and no other. The caller holds its lock.
    pub async fn back_up_if_outdated(&self) -> anyhow::Result<()> {
        if !self.site.exists() {
            return Ok(());
        }
        let connection = Database::Sqlite(self.site.clone()).connect().await?;
        let schema = Schema::of(&connection).await?;
        connection.close().await?;
        if let Schema::Older { migrations } = schema {
            // An upgrade that fails halfway is tried again, and must not replace the first try's backup.
            let name = format!("before-upgrade-m{:04}.sqlite", migrations + 1);
            self.add(Series::BeforeUpgrade, &name).await.context(
                "cannot back up the site before its upgrade (--backups names another folder, or off)",
            )?;
        }
        Ok(())
    }

    /// Days are counted in UTC.
    pub async fn back_up_unless_done_today(&self) -> anyhow::Result<()> {
        let name = format!("daily-{}.sqlite", now().date());
        if !self.folder.join(&name).exists() {
            self.add(Series::Daily, &name).await?;
        }
        Ok(())
    }

    pub fn latest(&self) -> Option<Backup> {
        let files = [Series::BeforeUpgrade, Series::Daily].map(|series| self.files_of(series));
        let described = files.into_iter().flatten().filter_map(|file| {
            let about = file.metadata().ok()?;
            Some((about.modified().ok()?, about.len(), std::path::absolute(file).ok()?))
        });
        let (made_at, bytes, file) = described.max()?;
        Some(Backup { file: file.display().to_string(), made_at: timestamp(made_at.into()), bytes })
    }

    async fn add(&self, series: Series, name: &str) -> anyhow::Result<()> {
        // The backups hold password hashes and the signing secret.
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&self.folder);
        made.with_context(|| format!("cannot create {}", self.folder.display()))?;
        self.remove_abandoned_drafts();
        self.require_room()?;

        let file = self.folder.join(name);
        back_up_over(&Database::Sqlite(self.site.clone()), &file).await?;
        tracing::info!(file = %file.display(), "made a backup");

        // If the clock is wrong, the new one need not have the latest date.
        let others = self.files_of(series).into_iter().filter(|other| *other != file);
        for old in others.rev().skip(self.keep.saturating_sub(1)) {
            fs::remove_file(&old).with_context(|| format!("cannot remove {}", old.display()))?;
        }
        Ok(())
    }

    /// A backup must not fill the disk that the site itself needs.
    fn require_room(&self) -> anyhow::Result<()> {
        let disk = rustix::fs::statvfs(&self.folder)?;
        let free = disk.f_bavail.saturating_mul(disk.f_frsize);
        let needed = 2 * self.site.metadata()?.len();
        ensure!(
            free >= needed,
            "the disk of {} has {} KiB free, and a backup asks for {} KiB",
            self.folder.display(),
            free / 1024,
            needed / 1024
        );
        Ok(())
    }

    fn remove_abandoned_drafts(&self) {
        for draft in self.entries(|name| name.starts_with(UNFINISHED)) {
            if age_of(&draft).is_some_and(|age| age > ABANDONED_AFTER) {
                _ = fs::remove_dir_all(draft);
            }
        }
    }

    /// Oldest first.
    fn files_of(&self, series: Series) -> Vec<PathBuf> {
        self.entries(|name| series.has(name))
    }

    fn entries(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let wanted = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
        let mut paths: Vec<_> = wanted.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }
}

fn age_of(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}
