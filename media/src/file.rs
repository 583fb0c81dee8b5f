//! Opens the files that a patch names, which may be a stranger's.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Clip, Fault, Font, LoadError, Lut, Picture, network};

pub fn open_regular(path: &Path) -> Result<File, Fault> {
    look_at(path)?;
    Ok(File::open(path)?)
}

/// Without links, if it is a regular file.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    look_at(path).ok().and_then(|_| path.canonicalize().ok())
}

/// Only a regular file, since opening a device or a named pipe could hang, or switch on a camera.
pub fn look_at(path: &Path) -> Result<fs::Metadata, Fault> {
    if let Some(server) = network::stranger_in(path) {
        return Err(Fault::OnServer(server));
    }
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(metadata),
        Ok(_) => Err(Fault::NotAFile),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Fault::Missing),
        Err(error) => Err(error.into()),
    }
}

/// All of it, unless that is more than `limit` bytes.
pub fn read_at_most(source: impl Read, limit: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![];
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 <= limit { Ok(bytes) } else { Err(Fault::TooLarge(limit)) }
}

pub fn read_regular(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    read_whole(open_regular(path)?, limit)
}

pub(crate) fn read_whole(file: File, limit: u64) -> Result<Vec<u8>, Fault> {
    if file.metadata()?.len() <= limit { read_at_most(file, limit) } else { Err(Fault::TooLarge(limit)) }
}

/// Fails unless the file is a picture, a font, a colour table or a clip.
pub fn check_is_media(path: &Path) -> Result<(), LoadError> {
    let is_still = Picture::is_at(path) || Font::open(path).is_ok() || Lut::open(path).is_ok();
    if is_still { Ok(()) } else { Clip::open(path).map(drop) }
}

/// Opens `path` and hands it to `read`, naming the file in whatever goes wrong.
pub(crate) fn load<T>(path: &Path, read: impl FnOnce(File) -> Result<T, Fault>) -> Result<T, LoadError> {
    open_regular(path).and_then(read).map_err(|fault| LoadError { path: path.to_owned(), fault })
}
