//! A folder of `tests/releases`.

use std::{fs, path::PathBuf};

use serde::{Serialize, de::DeserializeOwned};

use crate::support::command::in_checkout;

const RELEASES: &str = "tests/releases";

pub struct Release {
    pub name: String,
    folder: PathBuf,
}

impl Release {
    pub fn all() -> Vec<Self> {
        let entries = fs::read_dir(in_checkout(RELEASES)).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        let releases: Vec<_> = paths.filter(|path| path.is_dir()).map(Self::at).collect();
        assert!(!releases.is_empty(), "{RELEASES} has no release");
        releases
    }

    pub fn named(name: &str) -> Self {
        Self::at(in_checkout(RELEASES).join(name))
    }

    pub fn at(folder: PathBuf) -> Self {
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        Self { name, folder }
    }

    pub fn exists(&self) -> bool {
        self.folder.exists()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn read(&self, file: &str) -> String {
        let text = fs::read_to_string(self.path(file));
        text.unwrap_or_else(|error| panic!("{}/{file}: {error}", self.name))
    }

    /// An empty file fails, since a test would pass on it without checking anything.
    pub fn read_json_lines<T: DeserializeOwned>(&self, file: &str) -> Vec<T> {
        let text = self.read(file);
        assert!(!text.is_empty(), "{}/{file} is empty", self.name);
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn write_json_lines<T: Serialize>(&self, file: &str, items: &[T]) {
        let lines = items.iter().map(|item| serde_json::to_string(item).unwrap() + "\n");
        self.write(file, lines.collect::<String>());
    }
}
