//! Sound, MIDI and OSC devices that come and go, and a user who keeps choosing others.

use std::net::{SocketAddr, UdpSocket};

use obelia_signal::devices::{DeviceChoice, Devices, MidiChoice, SoundChoice};

use crate::rig::{Rig, Running, Sink, write_tone};

/// What depends on a server comes before it, so that it is dropped first.
pub struct Plugs<'a> {
    tone: Option<(Running, Sink)>,
    pulseaudio: Option<Running>,
    keys: Option<Running>,
    jack: Option<Running>,
    choice: DeviceChoice,
    /// Where OSC is listened for, and what sends there.
    osc: (SocketAddr, UdpSocket),
    rig: &'a Rig,
    random: fastrand::Rng,
}

impl<'a> Plugs<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        write_tone(&rig.folder.join("track.flac"), 220, 20);
        let socket = || UdpSocket::bind("127.0.0.1:0").unwrap();
        let osc = (socket().local_addr().unwrap(), socket());
        let (tone, pulseaudio, keys, jack, choice) = Default::default();
        Self { tone, pulseaudio, keys, jack, choice, osc, rig, random: fastrand::Rng::with_seed(0) }
    }

    pub fn start_over(&mut self, seed: u64) {
        (self.tone, self.keys) = Default::default();
        (self.pulseaudio, self.jack, self.choice) = Default::default();
        self.random.seed(seed);
    }

    pub fn change(&mut self, devices: &Devices) {
        let Self { rig, random, choice, .. } = self;
        match random.u8(..12) {
            0..=2 if self.tone.take().is_none() => {
                self.pulseaudio.get_or_insert_with(|| rig.pulseaudio());
                let sink = rig.sink("desk", random.choice([22_050, 44_100, 48_000]).unwrap());
                self.tone = Some((rig.play(&sink, 440), sink));
            }
            3..=5 if self.keys.take().is_none() => {
                self.jack.get_or_insert_with(|| rig.jack());
                self.keys = Some(rig.keys(random.u8(36..84)));
            }
            6 => (self.tone, self.pulseaudio) = (None, None),
            7 => (self.keys, self.jack) = (None, None),
            8 | 9 => {
                choice.sound = match random.u8(..5) {
                    0 => SoundChoice::Off,
                    1 => SoundChoice::File(rig.folder.join("track.flac")),
                    _ => SoundChoice::Input { name: "monitor of desk".into(), channels: vec![] },
                }
            }
            10 => {
                choice.midi = if random.u8(..4) > 0 { MidiChoice::Only(vec!["keys".into()]) } else { MidiChoice::Off }
            }
            11 => choice.osc = (random.u8(..4) > 0).then_some(self.osc.0),
            _ => {}
        }
        devices.choose(choice);
    }

    /// To an address that has never been used before.
    pub fn send_osc(&mut self) {
        let message = format!("/fader/{:08x}\0,\0\0\0", self.random.u32(..));
        if self.choice.osc.is_some() {
            self.osc.1.send_to(message.as_bytes(), self.osc.0).unwrap();
        }
    }
}
