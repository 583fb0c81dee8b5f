//! The command itself on a private screen, played by OSC.

use std::{
    fs,
    net::{SocketAddr, UdpSocket},
    path::PathBuf,
    process::Stdio,
};

use crate::{
    rig::{Rig, Running, Screen, until},
    support::{Folder, patch_text},
};

pub const OUTPUT: &str = "^Obelia output";

/// Red is sent to its input, green is a fader, and blue is whatever the expression gives.
pub fn lamp(blue: &str) -> String {
    patch_text(&format!(
        r#""fader": {{"type": "osc_in", "inputs": {{"address": "/green"}}}},
           "lamp": {{"type": "solid", "inputs": {{"r": 0, "g": {{"from": "fader"}}, "b": {{"expr": "{blue}"}}}}}},
           "out": {{"type": "output", "inputs": {{"in": {{"from": "lamp"}}}}}}"#
    ))
}

pub struct Booth {
    pub folder: Folder,
    pub screen: Screen,
    pub settings: PathBuf,
    pub environment: Vec<(&'static str, PathBuf)>,
    osc: SocketAddr,
}

impl Booth {
    pub fn new(rig: &Rig) -> Self {
        let osc = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        Self {
            folder: Folder::new(),
            screen: rig.screen(),
            settings: rig.folder.join("obelia"),
            environment: vec![],
            osc,
        }
    }

    fn start(&self, arguments: &str) -> Running {
        let mut command = self.folder.command(arguments);
        command.envs(self.environment.clone());
        Running::spawn(command.env("DISPLAY", &self.screen.display).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null()))
    }

    /// The editor, listening to [`Self::send`].
    pub fn edit(&self, file: &str) -> Running {
        fs::create_dir_all(&self.settings).unwrap();
        fs::write(self.settings.join("devices.json"), format!(r#"{{"osc": "{}"}}"#, self.osc)).unwrap();
        self.start(file)
    }

    pub fn play(&self, arguments: &str) -> Running {
        self.start(&format!("play {arguments} --size 32x18 --keep-size --midi-in none --osc {}", self.osc.port()))
    }

    pub fn send(&self, address: &str, value: f32) {
        let padded = format!("{address:\0<0$},f\0\0", address.len() / 4 * 4 + 4);
        let packet = [padded.as_bytes(), &value.to_be_bytes()].concat();
        UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&packet, self.osc).unwrap();
    }

    /// Sends again and again, since nothing may be listening yet.
    #[track_caller]
    pub fn shows_after(&self, messages: &[(&str, f32)], color: &[u8]) {
        until(&format!("{color:?} shows"), || {
            messages.iter().for_each(|(address, value)| self.send(address, *value));
            self.screen.corner().starts_with(color)
        });
    }

    #[track_caller]
    pub fn has_kept(&self, folder: &str, parts: &[&str]) {
        until(&format!("{parts:?} is kept"), || {
            let files = fs::read_dir(self.settings.join(folder)).into_iter().flatten().flatten();
            // Not a draft that is about to be renamed.
            let kept = files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|it| it == "json"));
            let mut texts = kept.flat_map(fs::read_to_string);
            texts.any(|text| parts.iter().all(|part| text.contains(part)))
        });
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.settings.join("log.txt")).unwrap()
    }
}
