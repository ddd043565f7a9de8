//! Games' progress on a SQLite site: a file with a line of JSON for each turn, of which the last for
//! each game counts. A line that cannot be read, as a power cut may leave, is passed over.
//!
//! It is not a table, because SQLite writes a whole page for each turn, on another thread, which more
//! than doubles the delay of the slowest turns. An append takes microseconds, so the caller's own thread
//! does it. Only one process uses a SQLite site, so claims are settled in memory.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, BufRead, BufReader, ErrorKind, Write},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use super::Progress;
use crate::{StoreError, StoreResult};

/// Once this much has been appended, the file is written afresh with one line for each game.
const REWRITE_AFTER_BYTES: usize = 16 * 1024 * 1024;

pub struct ProgressFile {
    path: PathBuf,
    file: File,
    appended_bytes: usize,
    games: HashMap<i64, Progress>,
}

pub fn path_beside(site: &Path) -> PathBuf {
    site.with_added_extension("turns")
}

impl ProgressFile {
    pub fn open(site: &Path) -> io::Result<Self> {
        let path = path_beside(site);
        let file = open_to_append(&path)?;
        let mut games = HashMap::new();
        for line in BufReader::new(File::open(&path)?).split(b'\n') {
            if let Ok(progress) = serde_json::from_slice::<Progress>(&line?) {
                games.insert(progress.game_key, progress);
            }
        }
        let appended_bytes = file.metadata()?.len() as usize;
        Ok(Self { path, file, appended_bytes, games })
    }

    pub fn claim(&mut self, game_key: i64, epoch: u32) -> Option<String> {
        let unplayed = Progress { game_key, epoch, checkpoint: String::new() };
        let game = self.games.entry(game_key).or_insert(unplayed);
        if game.epoch > epoch {
            return None;
        }
        game.epoch = epoch;
        Some(game.checkpoint.clone())
    }

    pub fn save(&mut self, mut batch: Vec<Progress>) -> StoreResult<HashSet<i64>> {
        batch.retain(|new| {
            self.games.get(&new.game_key).is_some_and(|known| known.epoch <= new.epoch)
        });
        self.appended_bytes += append(&self.file, &batch).map_err(failure)?;
        let keys = batch.iter().map(|progress| progress.game_key).collect();
        self.games.extend(batch.into_iter().map(|progress| (progress.game_key, progress)));
        if self.appended_bytes > REWRITE_AFTER_BYTES {
            // The turns are saved all the same, and the cause is logged.
            _ = self.rewrite().map_err(failure);
        }
        Ok(keys)
    }

    pub fn game_keys(&self) -> HashSet<i64> {
        self.games.keys().copied().collect()
    }

    pub fn remove(&mut self, game_key: i64) -> StoreResult<()> {
        self.games.remove(&game_key);
        if self.games.is_empty() {
            self.file.set_len(0).map_err(failure)?;
            self.appended_bytes = 0;
        }
        Ok(())
    }

    fn rewrite(&mut self) -> io::Result<()> {
        self.appended_bytes = 0;
        let draft = self.path.with_added_extension("new");
        let file = open_to_append(&draft)?;
        file.set_len(0)?;
        append(&file, self.games.values())?;
        fs::rename(draft, &self.path)?;
        // Closing the old file frees all its blocks, which takes milliseconds.
        let old = std::mem::replace(&mut self.file, file);
        tokio::task::spawn_blocking(move || drop(old));
        Ok(())
    }
}

/// It holds the games' seeds, which are secret.
fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).mode(0o600).open(path)
}

/// Each line begins with its line break, so that one which was cut short cannot spoil the next.
fn append<'a>(mut file: &File, games: impl IntoIterator<Item = &'a Progress>) -> io::Result<usize> {
    let mut lines = Vec::new();
    for progress in games {
        lines.push(b'\n');
        serde_json::to_writer(&mut lines, progress)?;
    }
    file.write_all(&lines)?;
    Ok(lines.len())
}

fn failure(cause: io::Error) -> StoreError {
    tracing::error!(%cause, "cannot write the record of live games");
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StoreError::StorageFull,
        _ => StoreError::Internal,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(file: &mut ProgressFile, game_key: i64, checkpoint: &str) {
        file.claim(game_key, 0).unwrap();
        file.save(vec![Progress { game_key, epoch: 0, checkpoint: checkpoint.to_owned() }])
            .unwrap();
    }

    #[test]
    fn the_last_whole_line_of_each_game_counts() {
        let folder = tempfile::tempdir().unwrap();
        let site = folder.path().join("kob.sqlite");
        let lines = b"\n{\"game_key\":1,\"epoch\":0,\"checkpoint\":\"first\"}\n\0\xff\0\n{\"game_key\":1,\"epo";
        fs::write(path_beside(&site), lines).unwrap();
        save(&mut ProgressFile::open(&site).unwrap(), 2, "two\nlines");

        let mut file = ProgressFile::open(&site).unwrap();
        assert_eq!(file.claim(1, 1).as_deref(), Some("first"));
        assert_eq!(file.claim(2, 1).as_deref(), Some("two\nlines"));
    }

    #[tokio::test]
    async fn the_file_stays_small_and_keeps_every_game() {
        let folder = tempfile::tempdir().unwrap();
        let site = folder.path().join("kob.sqlite");
        let mut file = ProgressFile::open(&site).unwrap();
        save(&mut file, 1, "quiet");
        let long = "x".repeat(REWRITE_AFTER_BYTES / 16);
        for turn in 0..20 {
            save(&mut file, 2, &format!("{turn}{long}"));
        }
        assert!(fs::metadata(path_beside(&site)).unwrap().len() < REWRITE_AFTER_BYTES as u64 / 2);

        let mut file = ProgressFile::open(&site).unwrap();
        assert_eq!(file.claim(1, 1).as_deref(), Some("quiet"));
        assert!(file.claim(2, 1).unwrap().starts_with("19x"));
        file.remove(1).unwrap();
        file.remove(2).unwrap();
        assert_eq!(fs::metadata(path_beside(&site)).unwrap().len(), 0);
    }
}
