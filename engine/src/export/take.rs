//! A take as the source of an export.

use std::{ops::ControlFlow, path::PathBuf};

use obelia_media::{Scratch, Sink, SinkSettings};

use super::{Export, ExportFailure, Progress};
use crate::{
    Compiler,
    take::{Fidelity, Replay, Take, TakeError},
};

/// Seconds of the take that run between two looks at the progress, on the way to the first frame.
const SLICE: f64 = 0.25;

impl Export {
    /// As [`Self::run`]. A video carries the take's sound, unless the export names another.
    pub fn run_take(
        &self,
        compiler: &Compiler,
        take: &Take,
        fidelity: Fidelity,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), ExportFailure> {
        let settings = self.settings(compiler)?;
        let mut report = |progress| watch(progress).continue_value().ok_or(ExportFailure::Cancelled);
        let wants_sound = take.has_sound() && self.file.audio.is_none() && Sink::carries_sound(&self.output);
        let sound = wants_sound.then(|| soundtrack(take)).transpose()?;
        let audio = self.file.audio.clone().or(sound.as_ref().map(|(file, _)| file.clone()));
        let mut sink = Sink::open(&self.output, &SinkSettings { audio, ..self.file.clone() })?;

        let mut replay = Replay::new(take, compiler, settings, fidelity)?;
        let first = self.time_of(self.file.frames.start);
        for time in (0..).map(|count: u64| count as f64 * SLICE).take_while(|time| *time < first) {
            report(Progress::RunningUp(time / first))?;
            replay.frame(time)?;
            compiler.gpu.wait(None)?;
        }
        self.draw_frames(compiler, &mut sink, |time| Ok(replay.frame(time)?), &mut report)?;
        report(Progress::Drawing((self.file.frames.end - self.file.frames.start) as f64))?;
        Ok(sink.finish()?)
    }
}

/// The file lasts as long as its folder.
fn soundtrack(take: &Take) -> Result<(PathBuf, Scratch), TakeError> {
    let folder = Scratch::within(&std::env::temp_dir())?;
    let file = folder.path().join("sound.wav");
    take.write_sound(&file)?;
    Ok((file, folder))
}
