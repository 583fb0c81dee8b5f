use std::collections::VecDeque;

use cpal::Sample;
use obelia_media::Sound;

use super::flux::{Flux, FluxMeter};
use super::loudness::{HydraBins, Loudness, LoudnessMeter};
use super::pulse::{Pulse, PulseTracker};
use super::spectrum::{Spectrometer, Spectrum, frequency_at};
use super::{Block, HOP_RATE};

/// A second of spectra waits for bands, however seldom a patch steps.
const HISTORY: usize = HOP_RATE as usize + 1;
const HOPS_PER_LOUDNESS: u64 = HOP_RATE as u64 / 60;
/// An input that sends nothing for this many seconds is heard as silence.
const STALL: f64 = 0.25;
/// The amplitude, -60 dB, under which sound has no pitch.
const AUDIBLE: f64 = 0.001;

#[derive(Clone, Default)]
pub(super) struct Hop {
    pub spectrum: Spectrum,
    pub flux: Flux,
}

/// The part of the analysis that depends on the sample rate.
#[derive(Clone)]
struct Ear {
    rate: u32,
    /// The latest samples: a window of them at least.
    samples: Vec<f32>,
    /// Progress to the next hop, in units of which a sample has `HOP_RATE` and a hop has `rate`.
    progress: u32,
    spectrometer: Spectrometer,
    loudness: LoudnessMeter,
}

impl Ear {
    fn new(rate: u32) -> Self {
        let spectrometer = Spectrometer::new(rate);
        let samples = vec![0.0; spectrometer.window_length()];
        Self { rate, samples, progress: 0, spectrometer, loudness: LoudnessMeter::new(rate) }
    }
}

/// Everything known about the sound so far. It costs nothing until the first block.
#[derive(Clone, Default)]
pub struct Hearing {
    ear: Option<Ear>,
    hops: VecDeque<Hop>,
    hop_count: u64,
    flux: FluxMeter,
    loudness: Loudness,
    pulse: PulseTracker,
    /// When the latest block arrived.
    heard_at: f64,
    /// The time that samples, or the silence in their place, have reached.
    filled_to: f64,
}

impl Hearing {
    /// Takes a block whose last sample arrived at `time`.
    pub fn hear(&mut self, time: f64, block: &Block) {
        if !Sound::RATES.contains(&block.rate) {
            return;
        }
        if self.ear.as_ref().is_none_or(|ear| ear.rate != block.rate) {
            self.ear = Some(Ear::new(block.rate));
        }
        (self.heard_at, self.filled_to) = (time, time);
        self.analyse(&block.samples);
    }

    /// Lets time pass, so that everything falls to 0 when the sound stops coming.
    pub fn advance(&mut self, time: f64) {
        let Some(ear) = &self.ear else { return };
        if time - self.heard_at > STALL {
            let missing = (time - self.filled_to).clamp(0.0, 1.0) * f64::from(ear.rate);
            self.filled_to = time;
            self.analyse(&vec![0; missing.round() as usize]);
        }
    }

    fn analyse(&mut self, mut samples: &[i16]) {
        let Some(ear) = &mut self.ear else { return };
        while !samples.is_empty() {
            let wanted = (ear.rate - ear.progress).div_ceil(HOP_RATE) as usize;
            let (now, later) = samples.split_at(wanted.min(samples.len()));
            samples = later;
            ear.samples.drain(..now.len());
            ear.samples.extend(now.iter().map(|sample| sample.to_sample::<f32>()));
            ear.progress += now.len() as u32 * HOP_RATE;
            if ear.progress < ear.rate {
                return;
            }
            ear.progress -= ear.rate;

            let mut hop = if self.hops.len() == HISTORY { self.hops.pop_front() } else { None }.unwrap_or_default();
            ear.spectrometer.measure(&ear.samples, &mut hop.spectrum);
            hop.flux = self.flux.measure(&hop.spectrum);
            self.pulse.push(&hop.flux);
            self.hop_count = self.hop_count.saturating_add(1);
            if self.hop_count.is_multiple_of(HOPS_PER_LOUDNESS) {
                let silent = hop.spectrum.total() == 0.0;
                self.loudness.push(if silent { Default::default() } else { ear.loudness.measure(&ear.samples) });
            }
            self.hops.push_back(hop);
        }
    }

    /// Has heard nothing, but counts its hops on from `hop_count`.
    pub(crate) fn after(hop_count: u64) -> Self {
        Self { hop_count, ..Self::default() }
    }

    pub(crate) fn hop_count(&self) -> u64 {
        self.hop_count
    }

    /// The hops after the first `count`, as far as they are remembered.
    pub(super) fn hops_after(&self, count: u64) -> impl Iterator<Item = &Hop> {
        let new = self.hop_count.saturating_sub(count).min(self.hops.len() as u64) as usize;
        self.hops.range(self.hops.len() - new..)
    }

    fn audible(&self) -> Option<&Spectrum> {
        self.hops.back().map(|hop| &hop.spectrum).filter(|spectrum| spectrum.total() > AUDIBLE)
    }

    /// The strongest frequency in Hz, if there is any sound.
    pub fn pitch(&self) -> Option<f64> {
        self.audible().map(Spectrum::pitch)
    }

    /// The mean frequency in Hz, if there is any sound.
    pub fn centroid(&self) -> Option<f64> {
        self.audible().map(Spectrum::centroid)
    }

    /// The beat, while there is a steady one.
    pub fn pulse(&self) -> Option<Pulse> {
        self.pulse.pulse()
    }

    /// Hydra's `a.fft[index]`; 0 past the last bin.
    pub fn hydra_bin(&self, index: usize, bins: HydraBins) -> f64 {
        self.loudness.bin(index, bins)
    }

    /// Hydra's `a.vol`.
    pub fn loudness(&self) -> f64 {
        self.loudness.total()
    }

    /// The largest sample of the last 40 ms, in 0..1.
    pub fn peak(&self) -> f32 {
        self.ear.iter().flat_map(|ear| &ear.samples).fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Fills `columns` with the spectrum from 20 Hz to 20 kHz on a logarithmic scale: 0 at -70 dB, 1 at full scale.
    pub fn spectrum(&self, columns: &mut [f32]) {
        let count = columns.len() as f64;
        for (index, column) in columns.iter_mut().enumerate() {
            let [low, high] = [index, index + 1].map(|edge| frequency_at(edge as f64 / count));
            // Peaks sink over a few frames, or the picture would flicker.
            let recent = self.hops.iter().rev().step_by(4).zip([1.0, 0.8, 0.6, 0.4, 0.25, 0.12]);
            let amplitudes =
                recent.map(|(hop, fade)| hop.spectrum.amplitude_around((low + high) / 2.0, high - low) * fade);
            *column = (1.0 + 20.0 * amplitudes.fold(0.0, f64::max).log10() / 70.0).clamp(0.0, 1.0) as f32;
        }
    }

    /// Fills `columns` with 20 ms of the waveform in -1..1. It starts at a rise through zero, so a tone stands still.
    pub fn waveform(&self, columns: &mut [f32]) {
        let Some(Ear { samples, .. }) = &self.ear else { return columns.fill(0.0) };
        let shown = samples.len() / 2;
        let start = (1..=shown).rev().find(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0).unwrap_or(shown);
        let count = columns.len();
        for (index, column) in columns.iter_mut().enumerate() {
            *column = samples[start + index * shown / count];
        }
    }
}
