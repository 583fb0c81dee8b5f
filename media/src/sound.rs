//! Sound files, decoded whole.

use std::fs::File;
use std::io::{ErrorKind, Seek};
use std::ops::RangeInclusive;
use std::path::Path;

use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::file::load;
use crate::{Fault, LoadError};

/// Four hours at 48 kHz. Silence packs so well that a small file could fill any memory.
const MAX_SAMPLES: usize = 700_000_000;

/// A sound file mixed down to one channel, at the file's own rate.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// Samples a second, within [`Self::RATES`].
    pub rate: u32,
    /// Finite, with full scale at 1.
    pub samples: Vec<f32>,
    /// For stereo, what the left channel has more and the right less than `samples`. Otherwise empty.
    pub side: Vec<f32>,
}

impl Sound {
    /// Sound at any other rate is damaged data.
    pub const RATES: RangeInclusive<u32> = 1_000..=768_000;

    /// Reads WAV, FLAC, MP3, Ogg Vorbis or AAC, whatever the file is called. A file cut short plays up to the cut.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        load(path, |file| {
            check_length(file.try_clone()?)?;
            decode(file)
        })
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate)
    }
}

fn packets_of(mut file: File) -> Result<Box<dyn FormatReader>, Fault> {
    file.rewind()?;
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    Ok(symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default())?)
}

/// Refuses a long file before it is decoded. Its packets are counted, since a streamed WAV claims any length.
fn check_length(file: File) -> Result<(), Fault> {
    let mut format = packets_of(file)?;
    let suspect = format.default_track(TrackType::Audio).filter(|track| track.num_frames > Some(MAX_SAMPLES as u64));
    let Some(track) = suspect.map(|track| track.id) else { return Ok(()) };
    let packets = std::iter::from_fn(|| format.next_packet().ok()?).filter(|packet| packet.track_id == track);
    match packets.map(|packet| packet.dur.get()).fold(0, u64::saturating_add) > MAX_SAMPLES as u64 {
        true => Err(Fault::TooManySamples(MAX_SAMPLES)),
        false => Ok(()),
    }
}

fn decode(file: File) -> Result<Sound, Fault> {
    let mut format = packets_of(file)?;
    let track = format.default_track(TrackType::Audio).ok_or(Fault::NoSound)?;
    let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(Fault::NoSound)?;
    let mut decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;
    let track = track.id;

    let mut sound = Sound { rate: 0, samples: Vec::new(), side: Vec::new() };
    let mut interleaved = Vec::<f32>::new();
    let mut packet_length = 0;
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(error.into()),
        };
        if sound.samples.len() > MAX_SAMPLES {
            return Err(Fault::TooManySamples(MAX_SAMPLES));
        }
        match decoder.decode(&packet) {
            Ok(block) => {
                sound.rate = block.spec().rate();
                packet_length = block.frames();
                block.copy_to_vec_interleaved(&mut interleaved);
                if block.num_planes() == 2 {
                    sound.side.resize(sound.samples.len(), 0.0);
                    sound.side.extend(interleaved.as_chunks().0.iter().map(|&[left, right]| mix_down(&[left, -right])));
                }
                sound.samples.extend(interleaved.chunks_exact(block.num_planes().max(1)).map(mix_down));
            }
            // Silence in place of a damaged packet keeps the rest in time.
            Err(Error::DecodeError(_) | Error::IoError(_)) => {
                sound.samples.resize(sound.samples.len() + packet_length, 0.0);
            }
            Err(error) => return Err(error.into()),
        }
    }
    match sound.rate {
        _ if sound.samples.is_empty() => Err(Fault::NoSound),
        rate if Sound::RATES.contains(&rate) => Ok(sound),
        rate => Err(Fault::SampleRate(rate)),
    }
}

fn mix_down(channels: &[f32]) -> f32 {
    let mean = channels.iter().sum::<f32>() / channels.len() as f32;
    if mean.is_finite() { mean } else { 0.0 }
}
