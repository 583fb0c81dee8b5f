//! What a take holds and lacks, from one read through it.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use glam::UVec2;
use obelia_media::FrameRate;

use super::{
    TakeError, folder_of,
    record::{MediaFile, Reader, Record, stamp_of},
};

pub struct Take {
    pub path: PathBuf,
    /// Of the canvas, when it started.
    pub size: UVec2,
    /// From its first frame to its last.
    pub seconds: f64,
    pub scenes: usize,
    pub edits: usize,
    /// What keeps a replay from being the performance, in words.
    pub lacks: Vec<String>,
    /// The time of its first frame.
    pub(super) start: f64,
    pub(super) sound_rate: Option<u32>,
}

impl Take {
    pub fn open(path: &Path) -> Result<Self, TakeError> {
        obelia_media::network::trust(path);
        let folder = folder_of(path)?;
        let (mut size, mut span, mut sound_rate, mut is_whole) = (None, None::<Range<f64>>, None, false);
        let (mut scenes, mut edits, mut lacks) = (1, 0, vec![]);
        for (record, _) in Reader::open(path)? {
            match record {
                Record::Start(start) => size = Some(start.size),
                Record::Frame(time, _) => span.get_or_insert(time..time).end = time,
                Record::Sound { rate, .. } => sound_rate = sound_rate.or(Some(rate)),
                Record::Open { .. } => scenes += 1,
                Record::Edit(_) => edits += 1,
                Record::File(file) => lacks.extend(file.trouble(&folder)),
                Record::Lacks(feed) => lacks.push(format!("the pictures of {feed} were not recorded")),
                Record::End => is_whole = true,
                _ => {}
            }
        }
        let (size, Range { start, end }) = size.zip(span).ok_or(TakeError::Empty)?;
        let seconds = end - start;
        lacks.extend((!is_whole).then(|| format!("the take was cut short; it plays up to the cut, at {seconds:.1} s")));
        Ok(Self { path: path.into(), size, seconds, scenes, edits, lacks, start, sound_rate })
    }

    pub fn has_sound(&self) -> bool {
        self.sound_rate.is_some()
    }

    /// All of it.
    pub fn frames(&self, rate: FrameRate) -> Range<u64> {
        0..((self.seconds + super::replay::SLACK) * rate.per_second()) as u64 + 1
    }
}

impl MediaFile {
    fn trouble(&self, folder: &Path) -> Option<String> {
        match (self.stamp?, stamp_of(&folder.join(&self.at))) {
            (_, None) => Some(format!("{} is missing", self.at.display())),
            (then, Some(now)) => (then != now).then(|| format!("{} has changed since the take", self.at.display())),
        }
    }
}
