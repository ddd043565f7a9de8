//! Making and restoring backups. A backup is a SQLite file, whichever database the site uses.

use std::{
    fs::{self, File, Permissions},
    io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DbBackend, EntityTrait, PaginatorTrait, Statement,
};
use tempfile::TempDir;

use super::{Database, copy::replace_all};
use crate::{
    entities::{game, user, values::now},
    error::readable_error,
    progress,
};

/// The start of a temporary folder's name.
pub(super) const UNFINISHED: &str = "kob-unfinished-";

pub struct Restored {
    pub users: u64,
    pub games: u64,
    /// Where the SQLite database that was there has gone.
    pub set_aside: Option<PathBuf>,
}

/// Writes the site as it is at one moment. `file` appears whole or not at all.
pub async fn back_up(database: &Database, file: &Path) -> anyhow::Result<()> {
    ensure!(!file.exists(), "{} exists already, and a backup replaces nothing", file.display());
    back_up_over(database, file).await
}

pub(super) async fn back_up_over(database: &Database, file: &Path) -> anyhow::Result<()> {
    let (_folder, draft) = temporary_path_beside(file)?;
    match database {
        // This reads no table by name, so it also serves a database that is not yet upgraded.
        Database::Sqlite(_) => {
            let (site, _) = database.connect_to_existing_site().await?;
            let path = draft.to_str().context("the backup's path is not Unicode")?;
            let copy =
                Statement::from_sql_and_values(DbBackend::Sqlite, "VACUUM INTO ?", [path.into()]);
            site.execute_raw(copy)
                .await
                .map_err(readable_error)
                .context("cannot write the backup")?;
            site.close().await?;
        }
        Database::Postgres { .. } => {
            let site = database.connect_to_current_site().await?;
            let backup = Database::Sqlite(draft.clone()).connect_and_migrate().await?;
            let copied = replace_all(&backup, &site).await.map_err(readable_error);
            copied.context("cannot write the backup")?;
            backup.close().await?;
        }
    }
    put_in_place(&draft, file).with_context(|| format!("cannot write {}", file.display()))
}

/// Nothing is touched until a copy of `file` has passed every check.
pub async fn restore(database: &Database, file: &Path, replace: bool) -> anyhow::Result<Restored> {
    const OCCUPIED: &str =
        "there is a site here already; add --replace to put this one in its place";
    let _database_lock = database.lock_exclusively().await?;
    let (_folder, copy) = match database {
        Database::Sqlite(path) => temporary_path_beside(path)?,
        Database::Postgres { .. } => temporary_path_beside(&std::env::temp_dir().join("kob"))?,
    };
    let backup = checked_copy(file, &copy).await;
    let backup = backup.with_context(|| format!("cannot restore {}", file.display()))?;
    let users = user::Entity::find().count(&backup).await?;
    let games = game::Entity::find().count(&backup).await?;

    let mut set_aside = None;
    match database {
        Database::Sqlite(path) => {
            ensure!(replace || !path.exists(), OCCUPIED);
            backup.close().await?;
            // Opening and closing the old database merges any log that a crash left into it. If it is
            // too damaged to open, it is moved as it is.
            if let Ok((old, _)) = database.connect_to_existing_site().await {
                _ = old.close().await;
            }
            set_aside = move_aside(path).context("cannot move the old database aside")?;
            progress::remove_file_beside(path);
            put_in_place(&copy, path)?;
        }
        Database::Postgres { .. } => {
            let site = database.connect_and_migrate().await?;
            ensure!(replace || user::Entity::find().one(&site).await?.is_none(), OCCUPIED);
            let copied = replace_all(&site, &backup).await.map_err(readable_error);
            copied.context("cannot write to the database")?;
        }
    }
    Ok(Restored { users, games, set_aside })
}

/// The source's server must be stopped, or what it stored meanwhile would be left behind.
pub async fn copy_site(from: &Database, to: &Database, replace: bool) -> anyhow::Result<Restored> {
    // First, so that a mistaken path is reported as one, and gets no lock file.
    let (source, _) = from.connect_to_existing_site().await?;
    source.close().await?;
    let _database_lock = from.lock_exclusively().await?;
    let (_folder, backup) = temporary_path_beside(&std::env::temp_dir().join("kob"))?;
    back_up(from, &backup).await?;
    restore(to, &backup, replace).await
}

/// Copies a backup, checks the copy for damage, and migrates it.
async fn checked_copy(file: &Path, copy: &Path) -> anyhow::Result<DatabaseConnection> {
    let log = with_suffix(file, "-wal");
    let has_a_log = fs::metadata(&log).is_ok_and(|log| log.len() > 0);
    ensure!(
        !has_a_log,
        "part of it is still in {}; first make a backup with --database sqlite://{}",
        log.display(),
        file.display()
    );
    io::copy(&mut File::open(file)?, &mut File::create_new(copy)?)?;
    let copy = Database::Sqlite(copy.to_owned());
    let (connection, _) = copy.connect_to_existing_site().await?;
    let faults = "SELECT 1 FROM pragma_integrity_check WHERE integrity_check <> 'ok'
                  UNION ALL SELECT 1 FROM pragma_foreign_key_check";
    let fault = connection.query_one_raw(Statement::from_string(DbBackend::Sqlite, faults)).await;
    let fault = fault.map_err(readable_error).context("it is damaged")?;
    ensure!(fault.is_none(), "it is damaged");
    connection.close().await?;
    copy.connect_and_migrate().await
}

/// A path in a private folder on the same disk as `file`, so that what is made there can be renamed
/// to `file` in one step. Dropping the folder deletes it.
fn temporary_path_beside(file: &Path) -> anyhow::Result<(TempDir, PathBuf)> {
    let file = std::path::absolute(file)?;
    let parent = file.parent().unwrap_or(&file);
    let folder = TempDir::with_prefix_in(UNFINISHED, parent)
        // The whole error would name the temporary folder, which means nothing to the host.
        .map_err(|error| io::Error::from(error.kind()))
        .with_context(|| format!("cannot write in {}", parent.display()))?;
    let path = folder.path().join("kob.sqlite");
    Ok((folder, path))
}

/// Renames `draft` to `file`, so that a power cut afterwards loses neither its contents nor its name.
fn put_in_place(draft: &Path, file: &Path) -> io::Result<()> {
    // It holds password hashes and the signing secret.
    fs::set_permissions(draft, Permissions::from_mode(0o600))?;
    File::open(draft)?.sync_all()?;
    fs::rename(draft, file)?;
    let folder = std::path::absolute(file)?.with_file_name(".");
    File::open(folder)?.sync_all()
}

/// Renames a SQLite database with its log, which belongs to the old file and would ruin a new one.
fn move_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    let milliseconds = now().unix_timestamp_nanos() / 1_000_000;
    let aside = with_suffix(database, &format!(".replaced-{milliseconds}"));
    for suffix in ["", "-wal", "-shm"] {
        let file = with_suffix(database, suffix);
        if file.exists() {
            fs::rename(file, with_suffix(&aside, suffix))?;
        }
    }
    Ok(aside.exists().then_some(aside))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
