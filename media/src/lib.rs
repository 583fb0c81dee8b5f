//! Pictures, sound and video in and out of files and cameras.

mod error;
mod export;
mod ffmpeg;
pub mod file;
mod frame_rate;
mod lut;
pub mod network;
mod picture;
mod scratch;
mod sound;
mod text;
mod video;

pub use error::{Fault, LoadError};
pub use export::{Codec, ExportError, Sink, SinkSettings, lower_thread_priority};
pub use ffmpeg::FfmpegError;
pub use frame_rate::{BadFrameRate, FrameRate};
pub use lut::{CubeError, Lut};
pub use picture::Picture;
pub use scratch::Scratch;
pub use sound::Sound;
pub use text::{Font, TextField};
pub use video::{Camera, Clip, Feed, FeedError, FeedSource, Player, Playhead, cameras};
