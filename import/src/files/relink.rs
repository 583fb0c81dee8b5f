//! Finds files that have moved.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

use obelia_graph::{Patch, Types};
use obelia_media::file::look_at;

use super::{relative, respelled};

/// The search gives up after this many, so that choosing a whole disk still ends.
const MOST_ENTRIES: usize = 500_000;

/// The paths that lead to no file from `folder`, as the patch spells them, each once.
pub fn missing(patch: &Patch, types: &dyn Types, folder: &Path) -> Vec<PathBuf> {
    let mut missing = vec![];
    respelled(patch, types, |path, _| {
        if look_at(&folder.join(path)).is_err() && !missing.iter().any(|known| known == path) {
            missing.push(path.to_owned());
        }
        None
    });
    missing
}

/// Where the missing files are now.
pub struct Found(Vec<(PathBuf, String)>);

impl Found {
    /// Looks for files of the same names in `search` and all the folders in it. Of several, it takes the one whose
    /// folders are named most like the old ones, and then the nearest.
    pub fn search(missing: &[PathBuf], search: &Path, folder: &Path) -> Self {
        let wanted: Vec<_> = missing.iter().map(|path| names_backwards(path)).collect();
        let mut best = vec![(0, PathBuf::new()); missing.len()];
        for file in files_under(search) {
            let names = names_backwards(&file);
            for (wanted, best) in wanted.iter().zip(&mut best) {
                let alike = wanted.iter().zip(&names).take_while(|(wanted, name)| wanted == name).count();
                if alike > best.0 {
                    *best = (alike, file.clone());
                }
            }
        }
        let found =
            missing.iter().zip(best).filter_map(|(old, (_, file))| Some((old.clone(), relative(&file, folder)?)));
        Self(found.collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn relink(&self, patch: &Patch, types: &dyn Types) -> Patch {
        respelled(patch, types, |path, _| self.0.iter().find(|(old, _)| old == path).map(|(_, new)| new.clone()))
    }
}

/// A path may have been written on a system with other slashes, or that ignores case.
fn names_backwards(path: &Path) -> Vec<String> {
    path.to_string_lossy().rsplit(['/', '\\']).map(str::to_lowercase).collect()
}

/// The nearest first. Links to folders are not followed, since they can form a loop.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let (mut folders, mut files, mut seen) = (VecDeque::from([folder.to_owned()]), vec![], 0);
    while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        entries.sort_by_key(fs::DirEntry::file_name);
        seen += entries.len();
        for entry in entries {
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push_back(entry.path()),
                Ok(kind) if kind.is_file() || entry.path().is_file() => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files
}
