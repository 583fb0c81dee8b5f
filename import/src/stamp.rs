//! Notices that a file has changed. It goes by the path, so an editor that saves by renaming makes no difference.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use obelia_media::file::look_at;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    pub path: PathBuf,
    /// Absent while there is no such file.
    seen: Option<(Option<SystemTime>, u64)>,
}

impl Stamp {
    /// Take it before reading the file.
    pub fn of(path: &Path) -> Self {
        Self { path: path.into(), seen: look_at(path).ok().map(|file| (file.modified().ok(), file.len())) }
    }

    /// The same file by another path.
    pub fn known_as(&self, path: &Path) -> Self {
        Self { path: path.into(), seen: self.seen }
    }

    pub fn exists(&self) -> bool {
        self.seen.is_some()
    }

    pub fn is_stale(&self) -> bool {
        *self != Self::of(&self.path)
    }
}
