//! Keeps the textures of all loaded files and texts within a limit. Small files can unpack into large pictures.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use obelia_media::{Fault, LoadError};

const MAX_BYTES: u64 = 4 << 30;

/// The bytes in use. Its clones count together.
#[derive(Clone, Default)]
pub(super) struct Allowance(Arc<AtomicU64>);

/// Gives its bytes back when it is dropped.
pub(super) struct Share {
    of: Allowance,
    bytes: u64,
}

impl Allowance {
    pub fn take(&self, bytes: u64) -> io::Result<Share> {
        let share = Share { of: self.clone(), bytes };
        if self.0.fetch_add(bytes, Ordering::Relaxed) + bytes > MAX_BYTES {
            let why = format!("pictures and texts are past their limit of {} GiB of GPU memory", MAX_BYTES >> 30);
            return Err(io::Error::new(io::ErrorKind::QuotaExceeded, why));
        }
        Ok(share)
    }
}

pub(super) fn is_excess(error: &LoadError) -> bool {
    matches!(&error.fault, Fault::Io(cause) if cause.kind() == io::ErrorKind::QuotaExceeded)
}

impl Drop for Share {
    fn drop(&mut self) {
        self.of.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
