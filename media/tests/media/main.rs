//! Tests that read and write real files. Those with video need ffmpeg on the PATH.

mod export;
mod lut;
mod network;
mod picture;
mod scratch;
mod sound;
mod text;
mod video;

use std::path::Path;
use std::process::Command;

use glam::UVec2;
use obelia_media::Picture;

/// Runs ffmpeg or ffprobe in `folder` and returns what it printed.
fn run(folder: &Path, line: &str) -> Vec<u8> {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(["-v", "error"]).args(words).current_dir(folder).output().expect("ffmpeg is installed");
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn flat(size: UVec2, color: [u8; 4]) -> Picture {
    Picture { size, pixels: color.repeat(size.element_product() as usize) }
}

fn largest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
