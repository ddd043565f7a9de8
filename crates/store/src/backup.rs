//! Backups. One is a SQLite database, whichever kind the site uses.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use sea_orm::{
    AccessMode, ConnectionTrait, DbBackend, EntityTrait, IsolationLevel, PaginatorTrait, Statement,
    TransactionTrait,
};
use tempfile::TempDir;

use crate::{
    Database, Store, connect_to_a_site,
    copy::replace_all,
    database::plainly,
    entities::{game, user},
    now,
};

pub struct Restored {
    pub users: u64,
    pub games: u64,
    /// Where the SQLite database that was there has gone.
    pub set_aside: Option<PathBuf>,
}

/// Writes the site as it is at one moment. `file` appears whole or not at all.
pub async fn back_up(database: &Database, file: &Path) -> anyhow::Result<()> {
    ensure!(!file.exists(), "{} exists already, and a backup replaces nothing", file.display());
    let (_scratch, draft) = scratch_beside(file)?;
    match database {
        // This reads no table by name, so it also serves a database that is not yet upgraded.
        Database::Sqlite(_) => {
            let (site, _) = connect_to_a_site(database).await?;
            let path = draft.to_str().context("the backup's path is not Unicode")?;
            let copy =
                Statement::from_sql_and_values(DbBackend::Sqlite, "VACUUM INTO ?", [path.into()]);
            site.execute_raw(copy).await.map_err(plainly).context("cannot write the backup")?;
            site.close().await?;
        }
        Database::Postgres(_) => {
            let site = Store::visit(database).await?.readers;
            let at_one_moment = Some(IsolationLevel::RepeatableRead);
            let snapshot =
                site.begin_with_config(at_one_moment, Some(AccessMode::ReadOnly)).await?;
            let backup = Store::open(&Database::Sqlite(draft.clone())).await?;
            let copied = replace_all(&backup, &snapshot).await.map_err(plainly);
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
    let _claim = database.claim().await?;
    let (_scratch, copy) = match database {
        Database::Sqlite(path) => scratch_beside(path)?,
        Database::Postgres(_) => scratch_beside(&std::env::temp_dir().join("kob"))?,
    };
    let backup = checked_copy(file, &copy).await;
    let backup = backup.with_context(|| format!("cannot restore {}", file.display()))?;
    let users = user::Entity::find().count(&backup.readers).await?;
    let games = game::Entity::find().count(&backup.readers).await?;

    let mut set_aside = None;
    match database {
        Database::Sqlite(path) => {
            ensure!(replace || !path.exists(), OCCUPIED);
            backup.close().await?;
            // Closing folds in the log that a crash leaves. A damaged file goes aside as it is.
            if let Ok((old, _)) = connect_to_a_site(database).await {
                _ = old.close().await;
            }
            set_aside = move_aside(path).context("cannot move the old database aside")?;
            put_in_place(&copy, path)?;
        }
        Database::Postgres(_) => {
            let site = Store::open(database).await?;
            ensure!(replace || user::Entity::find().one(&site.readers).await?.is_none(), OCCUPIED);
            let copied = replace_all(&site, &backup.readers.begin().await?).await.map_err(plainly);
            copied.context("cannot write to the database")?;
        }
    }
    Ok(Restored { users, games, set_aside })
}

/// The source's server must be stopped, or what it stored meanwhile would be left behind.
pub async fn copy_site(from: &Database, to: &Database, replace: bool) -> anyhow::Result<Restored> {
    connect_to_a_site(from).await?.0.close().await?;
    let _claim = from.claim().await?;
    let (_scratch, backup) = scratch_beside(&std::env::temp_dir().join("kob"))?;
    back_up(from, &backup).await?;
    restore(to, &backup, replace).await
}

async fn checked_copy(file: &Path, copy: &Path) -> anyhow::Result<Store> {
    let log = with_ending(file, "-wal");
    ensure!(
        fs::metadata(&log).map_or(true, |log| log.len() == 0),
        "part of it is still in {}; first make a backup with --database sqlite://{}",
        log.display(),
        file.display()
    );
    io::copy(&mut File::open(file)?, &mut File::create_new(copy)?)?;
    let copy = Database::Sqlite(copy.to_owned());
    let (connection, _) = connect_to_a_site(&copy).await?;
    let faults = "SELECT 1 FROM pragma_integrity_check WHERE integrity_check <> 'ok'
                  UNION ALL SELECT 1 FROM pragma_foreign_key_check";
    let fault = connection.query_one_raw(Statement::from_string(DbBackend::Sqlite, faults)).await;
    ensure!(fault.map_err(plainly).context("it is damaged")?.is_none(), "it is damaged");
    connection.close().await?;
    Store::open(&copy).await
}

/// A private folder on the same disk, so that what is made there can be moved in one step.
fn scratch_beside(file: &Path) -> anyhow::Result<(TempDir, PathBuf)> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file);
    let scratch = TempDir::with_prefix_in("kob-unfinished-", folder).map_err(|error| error.kind());
    let scratch = scratch.map_err(io::Error::from);
    let scratch = scratch.with_context(|| format!("cannot write in {}", folder.display()))?;
    let draft = scratch.path().join("kob.sqlite");
    Ok((scratch, draft))
}

fn put_in_place(draft: &Path, file: &Path) -> io::Result<()> {
    // It holds password hashes and the signing secret.
    fs::set_permissions(draft, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    File::open(draft)?.sync_all()?;
    fs::rename(draft, file)?;
    File::open(std::path::absolute(file)?.with_file_name("."))?.sync_all()
}

/// With its log, which belongs to the old file and would ruin the new one.
fn move_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    let milliseconds = now().unix_timestamp_nanos() / 1_000_000;
    let aside = with_ending(database, &format!(".replaced-{milliseconds}"));
    for ending in ["", "-wal", "-shm"] {
        let file = with_ending(database, ending);
        if file.exists() {
            fs::rename(file, with_ending(&aside, ending))?;
        }
    }
    Ok(aside.exists().then_some(aside))
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
