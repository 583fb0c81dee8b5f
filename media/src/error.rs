//! Why a file could not be read.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use crate::{CubeError, FfmpegError};

/// A file that could not be used, with its name and the reason.
#[derive(Debug, Error)]
#[error("{}: {fault}", path.display())]
pub struct LoadError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, Error)]
pub enum Fault {
    #[error("no such file")]
    Missing,
    #[error("not a regular file")]
    NotAFile,
    #[error("it lies on the server {0}; map its share to a drive letter, or open the patch from there")]
    OnServer(String),
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("it has {} megapixels; the limit is {}", .pixels.div_ceil(1_000_000), .limit / 1_000_000)]
    TooManyPixels { pixels: u64, limit: u64 },
    #[error("it is longer than the limit of {} million samples", .0 / 1_000_000)]
    TooManySamples(usize),
    #[error("it has {0} samples a second; the rate must lie in {rates:?}", rates = crate::Sound::RATES)]
    SampleRate(u32),
    #[error("it is a playlist or of a rare format; convert it to MP4, MOV, Matroska or WebM")]
    NotAClip,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a readable PNG, JPEG, WebP or GIF picture ({0})")]
    Picture(#[from] image::ImageError),
    #[error("not a readable WAV, FLAC, MP3, Ogg Vorbis or AAC sound ({0})")]
    Sound(#[from] symphonia::core::errors::Error),
    #[error("it holds no sound")]
    NoSound,
    #[error("it holds no video")]
    NoVideo,
    #[error(transparent)]
    Ffmpeg(#[from] FfmpegError),
    #[error(transparent)]
    Cube(#[from] CubeError),
    #[error("not a TrueType or OpenType font with outlines")]
    NotAFont,
}
