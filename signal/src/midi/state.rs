use std::sync::Arc;

use obelia_graph::mapping::{Control, Kind};
use rustc_hash::FxHashMap;

use super::{Message, MidiEvent};
use crate::Reading;

const ALL_SOUND_OFF: u8 = 120;
const ALL_NOTES_OFF: u8 = 123;
/// The clicks of an encoder that make a full sweep.
const CLICKS: f64 = 127.0;

/// A device (by its place in `Midi::devices`) and a channel. None is any.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
struct Scope(Option<usize>, Option<u8>);

impl Scope {
    /// Every scope that includes this one.
    fn and_wider(self) -> [Self; 4] {
        [self, Self(self.0, None), Self(None, self.1), Self(None, None)]
    }
}

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Slot {
    reading: Reading,
    /// A CC read in the other ways that a controller may mean it.
    fine: u16,
    clicks: [i64; 3],
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
struct HeldNote {
    scope: Scope,
    key: u8,
    velocity: f64,
}

/// Where every control of every device stands.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Midi {
    devices: Vec<Arc<str>>,
    #[serde(with = "crate::memory::pairs")]
    slots: FxHashMap<(Scope, Kind, u8), Slot>,
    /// Oldest first.
    held: Vec<HeldNote>,
}

fn fraction(value: u8) -> f64 {
    f64::from(value.min(127)) / 127.0
}

impl Midi {
    pub fn read(&self, control: &Control) -> Reading {
        let device = match &control.device {
            None => None,
            Some(name) => match self.device_index(name).or_else(|| self.device_index("")) {
                None => return Reading::default(),
                found => found,
            },
        };
        let scope = Scope(device, control.channel);
        let number = if control.kind.is_numbered() { control.number } else { 0 };
        let slot = |kind| self.slots.get(&(scope, kind, number)).copied().unwrap_or_default();
        let encoder = |encoding: usize| {
            let Slot { reading, clicks, .. } = slot(Kind::Cc);
            Reading { value: clicks[encoding] as f64 / CLICKS, relative: true, ..reading }
        };
        match control.kind {
            Kind::Cc14 => {
                let Slot { reading, fine, .. } = slot(Kind::Cc);
                Reading { value: f64::from(fine) / 16383.0, ..reading }
            }
            Kind::Encoder => encoder(0),
            Kind::EncoderOffset => encoder(1),
            Kind::EncoderSign => encoder(2),
            kind => slot(kind).reading,
        }
    }

    pub fn receive(&mut self, event: &MidiEvent) {
        let device = Some(self.device_index(&event.device).unwrap_or_else(|| {
            self.devices.push(event.device.clone());
            self.devices.len() - 1
        }));
        let on = |channel| Scope(device, Some(channel));
        match event.message {
            Message::NoteOn { channel, key, velocity } => self.press(on(channel), key, fraction(velocity)),
            Message::NoteOff { channel, key } => self.release(|note| note.scope == on(channel) && note.key == key),
            Message::Cc { channel, number, value } => self.change(on(channel), number, value.min(127)),
            Message::Bend { channel, value } => {
                // The two halves differ by a step, so that rest is exactly the middle.
                let offset = f64::from(value.min(16383)) - 8192.0;
                self.set(on(channel), Kind::Bend, 0, 0.5 + offset / if offset < 0.0 { 16384.0 } else { 16382.0 });
            }
            Message::Pressure { channel, value } => self.set(on(channel), Kind::Pressure, 0, fraction(value)),
            Message::KeyPressure { channel, key, value } => {
                self.set(on(channel), Kind::KeyPressure, key, fraction(value))
            }
            Message::Program { channel, number } => self.choose_program(on(channel), number),
            Message::Gone => self.release(|note| note.scope.0 == device),
            Message::Clock | Message::Start | Message::Continue | Message::Stop | Message::Position { .. } => {}
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.release(|_| true);
    }

    fn device_index(&self, name: &str) -> Option<usize> {
        self.devices.iter().position(|device| **device == *name)
    }

    fn slot(&mut self, scope: Scope, kind: Kind, number: u8) -> &mut Slot {
        self.slots.entry((scope, kind, number)).or_default()
    }

    fn set(&mut self, scope: Scope, kind: Kind, number: u8, value: f64) {
        for scope in scope.and_wider() {
            self.slot(scope, kind, number).reading.set_level(value);
        }
    }

    fn change(&mut self, scope: Scope, number: u8, value: u8) {
        let signed = i64::from(value);
        let clicks = if value < 64 { [signed, signed - 64, signed] } else { [signed - 128, signed - 64, 64 - signed] };
        for scope in scope.and_wider() {
            let slot = self.slot(scope, Kind::Cc, number);
            slot.reading.set_level(fraction(value));
            slot.fine = u16::from(value) << 7;
            slot.clicks = std::array::from_fn(|encoding| slot.clicks[encoding].saturating_add(clicks[encoding]));
            if (32..64).contains(&number) {
                let coarse = self.slot(scope, Kind::Cc, number - 32);
                coarse.fine = coarse.fine & !127 | u16::from(value);
            }
        }
        // Only 0 means these; controllers also put ordinary knobs on their numbers.
        if matches!(number, ALL_SOUND_OFF | ALL_NOTES_OFF) && value == 0 {
            self.release(|note| note.scope == scope);
        }
    }

    fn choose_program(&mut self, scope: Scope, number: u8) {
        for scope in scope.and_wider() {
            let program = &mut self.slot(scope, Kind::Program, 0).reading;
            let before = (program.messages > 0).then_some((program.value * 127.0).round() as u8);
            program.set(fraction(number), true);
            if let Some(before) = before {
                self.slot(scope, Kind::ProgramButton, before).reading.set(0.0, false);
            }
            self.slot(scope, Kind::ProgramButton, number).reading.set(1.0, true);
        }
    }

    fn press(&mut self, scope: Scope, key: u8, velocity: f64) {
        self.held.retain(|note| note.scope != scope || note.key != key);
        self.held.push(HeldNote { scope, key, velocity });
        for scope in scope.and_wider() {
            self.slot(scope, Kind::Note, key).reading.set(velocity, true);
            self.slot(scope, Kind::Velocity, 0).reading.set(velocity, true);
            self.slot(scope, Kind::Key, 0).reading.set(fraction(key), true);
        }
    }

    fn release(&mut self, ends: impl Fn(&HeldNote) -> bool) {
        let ended: Vec<HeldNote> = self.held.extract_if(.., |note| ends(note)).collect();
        for HeldNote { scope, key, .. } in ended {
            for scope in scope.and_wider() {
                // A wider scope may hold the same key on another channel or device.
                let mut still_held = self.held.iter().rev().filter(|note| note.scope.and_wider().contains(&scope));
                let latest = still_held.clone().next().map(|note| note.velocity);
                let same_key = still_held.find(|note| note.key == key).map(|note| note.velocity);
                self.slot(scope, Kind::Velocity, 0).reading.set(latest.unwrap_or(0.0), false);
                self.slot(scope, Kind::Note, key).reading.set(same_key.unwrap_or(0.0), false);
                for (held, kind, number) in [(same_key, Kind::KeyPressure, key), (latest, Kind::Pressure, 0)] {
                    if let (None, Some(pressure)) = (held, self.slots.get_mut(&(scope, kind, number))) {
                        pressure.reading.set(0.0, false);
                    }
                }
            }
        }
    }
}
