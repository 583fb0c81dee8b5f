//! Where files wait until they are whole.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{ExportError, writing};
use crate::Scratch;

/// Beside the target, so that moving out of it is atomic.
pub(super) struct Staging {
    folder: Scratch,
}

impl Staging {
    /// Fails if `target` could not be written.
    pub fn beside(target: &Path) -> Result<Self, ExportError> {
        Self::create(target).map_err(writing(target))
    }

    fn create(target: &Path) -> io::Result<Self> {
        match fs::metadata(target) {
            Ok(existing) if !existing.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(existing) if existing.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        let place = target.parent().filter(|place| *place != Path::new("")).unwrap_or(Path::new("."));
        Ok(Self { folder: Scratch::within(place)? })
    }

    /// Where to write what will become `target`.
    pub fn draft_of(&self, target: &Path) -> PathBuf {
        self.folder.path().join(target.file_name().unwrap_or_default())
    }

    pub fn publish(&self, target: &Path) -> Result<(), ExportError> {
        fs::rename(self.draft_of(target), target).map_err(writing(target))
    }
}
