use super::hearing::{Hearing, Hop};
use super::{HOP, LOWEST};
use crate::smooth::approach;

/// Seconds over which auto gain forgets a loud moment.
const GAIN_MEMORY: f64 = 8.0;
/// Auto gain leaves a band dark that holds less than this share (-34 dB) of the whole sound.
const LEAST_SHARE: f64 = 0.02;
/// Auto gain gives a full level no sooner than 20 dB above the gate.
const LEAST_ABOVE_GATE: f64 = 10.0;
/// The novelty that makes a hit at the middle sensitivity, and the share of recent novelty that is added to it.
const THRESHOLD: f64 = 0.45;
const ADAPTATION: f64 = 0.5;
/// The shortest pulse that a hit gives, in seconds, so that an export at a low frame rate still shows it.
const SHORTEST_PULSE: f64 = 0.05;

/// Frequencies are in Hz and times in seconds. All are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BandSettings {
    pub low: f64,
    pub high: f64,
    pub gain: f64,
    pub auto_gain: bool,
    /// In dB of full scale. Quieter sound counts as silence.
    pub gate: f64,
    pub rise: f64,
    pub fall: f64,
    /// In 0..1: how small a change counts as a hit.
    pub sensitivity: f64,
    /// The least time between hits.
    pub gap: f64,
}

impl Default for BandSettings {
    fn default() -> Self {
        Self {
            low: LOWEST,
            high: 250.0,
            gain: 1.0,
            auto_gain: true,
            gate: -60.0,
            rise: 0.01,
            fall: 0.2,
            sensitivity: 0.5,
            gap: 0.1,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct BandReading {
    /// In 0..1.
    pub level: f64,
    /// 1 at a hit, falling to 0 before the next can come.
    pub onset: f64,
    pub hits: u64,
    /// Seconds since the last hit, or since the sound began.
    pub since: f64,
    /// The level summed over time: a clock that runs with the music.
    pub time: f64,
}

/// Follows the level and the hits in one range of frequencies.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Band {
    reading: BandReading,
    hops_seen: Option<u64>,
    peak: f64,
    overall_peak: f64,
    usual_novelty: f64,
    within_attack: bool,
}

impl Band {
    pub fn reading(&self) -> BandReading {
        self.reading
    }

    /// Catches up with the sound heard since the last call.
    pub fn follow(&mut self, hearing: &Hearing, settings: &BandSettings) {
        let seen = self.hops_seen.replace(hearing.hop_count()).unwrap_or(hearing.hop_count());
        let hits_before = self.reading.hits;
        let (low, high) = (settings.low.min(settings.high), settings.low.max(settings.high));
        let gate = 10f64.powf(settings.gate.clamp(-120.0, 0.0) / 20.0);
        for hop in hearing.hops_after(seen) {
            let amplitude = hop.spectrum.amplitude(low, high);
            self.follow_level(hop, amplitude, gate, settings);
            self.find_hit(if amplitude > gate { hop.flux.novelty(low, high) } else { 0.0 }, settings);
        }
        self.reading.onset = match self.reading.hits {
            0 => 0.0,
            hits if hits > hits_before => 1.0,
            _ => (1.0 - self.reading.since / settings.gap.max(SHORTEST_PULSE)).max(0.0),
        };
    }

    fn follow_level(&mut self, hop: &Hop, amplitude: f64, gate: f64, settings: &BandSettings) {
        let keep = (-HOP / GAIN_MEMORY).exp();
        self.peak = amplitude.max(self.peak * keep);
        self.overall_peak = hop.spectrum.total().max(self.overall_peak * keep);
        let full = match settings.auto_gain {
            true => self.peak.max(self.overall_peak * LEAST_SHARE).max(gate * LEAST_ABOVE_GATE) - gate,
            false => 1.0,
        };
        let target = ((amplitude - gate).max(0.0) / full * settings.gain).clamp(0.0, 1.0);
        let level = &mut self.reading.level;
        *level = approach(*level, target, HOP, if target > *level { settings.rise } else { settings.fall });
        if target == 0.0 && *level < 0.001 {
            *level = 0.0;
        }
        self.reading.time += *level * HOP;
    }

    /// A hit is the moment novelty crosses the threshold: waiting for its peak would be late.
    fn find_hit(&mut self, novelty: f64, settings: &BandSettings) {
        let threshold = THRESHOLD * 8f64.powf(1.0 - 2.0 * settings.sensitivity) + ADAPTATION * self.usual_novelty;
        let over = novelty > threshold;
        let reading = &mut self.reading;
        reading.since += HOP;
        if over && !self.within_attack && (reading.hits == 0 || reading.since >= settings.gap) {
            reading.hits = reading.hits.saturating_add(1);
            reading.since = 0.0;
        }
        self.within_attack = over;
        self.usual_novelty = approach(self.usual_novelty, novelty, HOP, 0.5);
    }
}
