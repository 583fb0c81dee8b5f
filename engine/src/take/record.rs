//! The records of a take, and their bytes.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use glam::UVec2;
use obelia_graph::{NodeId, json::FORMAT, mapping::ActionMapping};
use obelia_media::file::open_regular;
use obelia_signal::{Input, WorldMemory};
use serde::{Deserialize, Serialize};

use super::{TakeError, scenes::Changes};
use crate::{Master, player::PlayerMemory};

/// In bytes, for a line and for what follows it.
const LONGEST_LINE: u64 = 64 << 20;
pub(super) const LARGEST_PAYLOAD: u64 = 512 << 20;
/// Seconds between two frames. A replay runs every step in between.
pub(super) const LONGEST_GAP: f64 = 3600.0;

/// Times are on the clock of the engine that played. A change has none: it belongs to the next frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    Start(Box<Start>),
    /// One earlier picture of a node's feedback, newest first. Its rows follow.
    Feedback(FeedbackFrame),
    /// Its time, and the most steps that it drew.
    Frame(f64, u64),
    Input(f64, Input),
    /// Mono 16-bit little-endian samples follow.
    Sound {
        time: f64,
        rate: u32,
        bytes: u64,
    },
    Edit(Changes),
    Open {
        fade: f64,
        scene: Changes,
    },
    Resize(UVec2),
    Scale(f64),
    ClearFeedback,
    Master(Master),
    Actions(Vec<ActionMapping>),
    Tuned,
    /// Comes before the first scene that names it.
    File(MediaFile),
    /// A camera or a stream, whose pictures aren't kept.
    Lacks(String),
    End,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Start {
    pub size: UVec2,
    pub scene: Changes,
    pub player: PlayerMemory,
    pub world: WorldMemory,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FeedbackFrame {
    pub node: NodeId,
    /// Among the node's histories.
    pub nth: usize,
    pub size: UVec2,
    pub format: String,
    pub bytes: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct MediaFile {
    /// As the scenes name it: their folder and the node's path, joined.
    pub name: PathBuf,
    /// Relative to the take.
    pub at: PathBuf,
    /// Its length, and the CRC-32 of its start. `None` if it was missing.
    pub stamp: Option<(u64, u32)>,
}

#[derive(Deserialize)]
struct Header {
    obelia: f64,
    #[serde(rename = "take")]
    _take: serde::de::IgnoredAny,
}

impl Record {
    fn payload_length(&self) -> u64 {
        match *self {
            Self::Sound { bytes, .. } | Self::Feedback(FeedbackFrame { bytes, .. }) => bytes,
            _ => 0,
        }
    }

    pub fn write(&self, payload: &[u8], out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")?;
        out.write_all(payload)
    }
}

pub(super) fn write_header(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{{\"obelia\":{FORMAT},\"take\":{{}}}}")
}

pub(super) fn stamp_of(path: &Path) -> Option<(u64, u32)> {
    let file = open_regular(path).ok()?;
    let (length, mut start) = (file.metadata().ok()?.len(), vec![]);
    file.take(1 << 20).read_to_end(&mut start).ok()?;
    Some((length, crc32fast::hash(&start)))
}

/// Gives each record with the bytes that follow it, and stops at the first that is cut short or makes no sense.
pub(super) struct Reader {
    file: BufReader<File>,
    line: Vec<u8>,
    last_frame: Option<f64>,
    has_stopped: bool,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, TakeError> {
        let file = BufReader::new(open_regular(path).map_err(io::Error::other)?);
        let mut reader = Self { file, line: vec![], last_frame: None, has_stopped: false };
        match reader.read_line::<Header>().ok_or(TakeError::NotATake)?.obelia {
            format if format > f64::from(FORMAT) => Err(TakeError::TooNew(format)),
            _ => Ok(reader),
        }
    }

    fn read_line<T: serde::de::DeserializeOwned>(&mut self) -> Option<T> {
        self.line.clear();
        self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line).ok()?;
        serde_json::from_slice(&self.line).ok()
    }

    fn read(&mut self) -> Option<(Record, Vec<u8>)> {
        let record: Record = self.read_line()?;
        if let Record::Frame(time, _) = record {
            let gap = time - self.last_frame.replace(time).unwrap_or(time);
            (0.0..=LONGEST_GAP).contains(&gap).then_some(())?;
        }
        let (length, mut payload) = (record.payload_length(), vec![]);
        self.file.by_ref().take(length.min(LARGEST_PAYLOAD)).read_to_end(&mut payload).ok()?;
        (payload.len() as u64 == length).then_some((record, payload))
    }
}

impl Iterator for Reader {
    type Item = (Record, Vec<u8>);

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_stopped { None } else { self.read() };
        self.has_stopped = next.is_none();
        next
    }
}

pub(super) fn samples_of(payload: &[u8]) -> impl ExactSizeIterator<Item = i16> {
    payload.as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes))
}
