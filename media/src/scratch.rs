//! A hidden folder for unfinished work.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::TempDir;

/// A file in the folder that is locked for as long as the folder is in use.
const LOCK: &str = "lock";

/// It goes when dropped, or after a kill, when the next one is made in the same place.
pub struct Scratch {
    _lock: Option<File>,
    folder: TempDir,
}

impl Scratch {
    pub fn within(place: &Path) -> io::Result<Self> {
        // A shared disk may not show one machine the locks of another.
        let prefix = format!(".obelia-export-{}+", gethostname::gethostname().display());
        remove_abandoned(place, &prefix);
        let mut builder = tempfile::Builder::new();
        // It may hold a recording, in a place that other users can read.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // tempfile's own message would name the hidden folder, which means nothing to the user.
        let folder = builder.prefix(&prefix).tempdir_in(place).map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::other("its folder doesn't exist"),
            kind => kind.into(),
        })?;
        Ok(Self { _lock: lock(folder.path()).ok(), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// The file gets its name once it is locked, so a folder that is in use never looks abandoned.
fn lock(folder: &Path) -> io::Result<File> {
    let file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file().lock()?;
    Ok(file.persist(folder.join(LOCK))?)
}

fn remove_abandoned(place: &Path, prefix: &str) {
    let entries = fs::read_dir(place).into_iter().flatten().flatten();
    for folder in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).map(|e| e.path()) {
        if File::options().write(true).open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // Another export may be removing it too.
            let _ = fs::remove_dir_all(folder);
        }
    }
}
