//! The file from which a search that was stopped goes on.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::ErrorKind,
    path::PathBuf,
};

use anyhow::Context;
use kob_rules::tuning::Tuning;

pub struct SavedSearch {
    pub path: PathBuf,
    has_warned: bool,
}

impl SavedSearch {
    /// The file is named after the settings, so that no search resumes or overwrites another.
    pub fn beside(bot: &str, settings: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        settings.hash(&mut hasher);
        Self {
            path: format!("{bot}.{:08x}.tuning", hasher.finish() as u32).into(),
            has_warned: false,
        }
    }

    /// Gives `fresh` the saved seed and results, if there are any.
    pub fn resume(&self, fresh: Tuning) -> anyhow::Result<Tuning> {
        let advice =
            || format!("cannot resume from {}; delete it to start again", self.path.display());
        let json = match fs::read_to_string(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(fresh),
            read => read.with_context(advice)?,
        };
        let Tuning { seed, results, .. } = serde_json::from_str(&json).with_context(advice)?;
        Ok(Tuning { seed, results, ..fresh })
    }

    /// A search is worth finishing even in a folder that cannot be written to.
    pub fn save(&mut self, tuning: &Tuning) {
        if let Err(error) = self.write(tuning)
            && !self.has_warned
        {
            self.has_warned = true;
            eprintln!(
                "warning: cannot write {}, so this search cannot be resumed: {error}",
                self.path.display()
            );
        }
    }

    fn write(&self, tuning: &Tuning) -> anyhow::Result<()> {
        // Ctrl+C must not leave half a file.
        let unfinished = self.path.with_extension("tuning-new");
        fs::write(&unfinished, serde_json::to_string(tuning)?)?;
        Ok(fs::rename(unfinished, &self.path)?)
    }

    pub fn remove(self) {
        _ = fs::remove_file(self.path);
    }
}
