//! What a MIDI control or an OSC address has done, and how a patch follows it.

use obelia_graph::mapping::Response;

/// A control's state. It counts rather than queues, so any number of readers can each tell what they have missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Reading {
    /// In 0..1 for a knob or key. For an encoder, the sum of all its turns, where 1 is a full sweep.
    pub value: f64,
    pub relative: bool,
    /// How often it has been pressed, and the value that the last press had.
    pub presses: u64,
    pub strength: f64,
    /// How many messages it has sent.
    pub messages: u64,
}

impl Reading {
    pub(crate) fn set(&mut self, value: f64, pressed: bool) {
        self.value = value;
        // A take may start any count at its end.
        self.messages = self.messages.saturating_add(1);
        if pressed {
            self.presses = self.presses.saturating_add(1);
            self.strength = value;
        }
    }

    /// Takes a value from something that may be a fader or a button. Some buttons send only their presses.
    pub(crate) fn set_level(&mut self, value: f64) {
        self.set(value, value > 0.5 && (self.value <= 0.5 || (value == 1.0 && self.value == 1.0)));
    }
}

/// How near a control must come to be picked up: a step and a half of a 7-bit knob.
const PICKUP_REACH: f64 = 1.5 / 127.0;

/// Turns a control's readings into a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Follower {
    /// None until the control has had an effect.
    position: Option<f64>,
    seen: Option<Reading>,
    new_presses: u64,
}

impl Follower {
    /// The position, which is `start` until the control takes over.
    pub fn follow(&mut self, reading: Reading, response: Response, start: f64) -> f64 {
        let seen = self.seen.replace(reading).unwrap_or(reading);
        let presses = reading.presses.saturating_sub(seen.presses);
        self.new_presses = presses;
        let position = self.position.unwrap_or(start);
        self.position = match response {
            _ if reading.messages == 0 => None,
            _ if reading.relative => Some((position + reading.value - seen.value).clamp(0.0, 1.0)),
            Response::Toggle if presses % 2 == 1 => Some(if position > 0.5 { 0.0 } else { 1.0 }),
            Response::Toggle => self.position,
            Response::Pickup if self.position.is_none() => {
                let from = if seen.messages == 0 { reading.value } else { seen.value };
                let passed = from.min(reading.value) - PICKUP_REACH..=from.max(reading.value) + PICKUP_REACH;
                (reading.messages != seen.messages && passed.contains(&start)).then_some(reading.value)
            }
            // A drum pad can be hit and let go between two steps.
            _ if presses > 0 && reading.value == 0.0 => Some(reading.strength),
            _ => Some(reading.value),
        };
        self.position.unwrap_or(start)
    }

    /// How often the control was pressed in the last step.
    pub fn new_presses(&self) -> u64 {
        self.new_presses
    }

    /// Where a control that has not taken over yet stands, to show which way to turn it.
    pub fn waiting_at(&self) -> Option<f64> {
        self.seen.filter(|seen| self.position.is_none() && seen.messages > 0).map(|seen| seen.value)
    }
}
