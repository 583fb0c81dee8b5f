//! Pixels in memory, and picture files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, imageops};

use crate::file::{load, open_regular};
use crate::{Fault, LoadError};

/// sRGB-encoded RGBA with premultiplied alpha, a byte a channel, top row first, no padding.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<u8>,
}

const MAX_PIXELS: u64 = 16_384 * 16_384;
/// Room for those at 16 bits a channel.
const DECODE_BYTES: u64 = 3 << 30;

impl Picture {
    pub fn transparent(size: UVec2) -> Self {
        Self { size, pixels: vec![0; size.x as usize * size.y as usize * 4] }
    }

    /// Reads PNG, JPEG, WebP or a GIF's first frame, turned as its EXIF data says and scaled down to fit `max_side`.
    pub fn open(path: &Path, max_side: u32) -> Result<Self, LoadError> {
        // Before any filtering, so that the colour under transparent pixels can't bleed out.
        Self::decode(path, max_side, premultiply)
    }

    /// The same with the file's own colours, for a picture whose channels are data.
    pub fn open_straight(path: &Path, max_side: u32) -> Result<Self, LoadError> {
        Self::decode(path, max_side, |_| {})
    }

    /// About the size that it would open at, by its header alone.
    pub fn size_at(path: &Path, max_side: u32) -> Result<UVec2, LoadError> {
        let size = UVec2::from(load(path, decoder_of)?.dimensions());
        let shrink = (f64::from(max_side) / f64::from(size.max_element())).min(1.0);
        Ok((size.as_dvec2() * shrink).round().as_uvec2().max(UVec2::ONE))
    }

    fn decode(path: &Path, max_side: u32, apply_alpha: fn(&mut [u8])) -> Result<Self, LoadError> {
        load(path, |file| {
            let mut decoder = decoder_of(file)?;
            let orientation = decoder.orientation()?;
            let mut image = DynamicImage::from_decoder(decoder)?;
            image.apply_orientation(orientation);

            let has_alpha = image.color().has_alpha();
            let mut image = image.into_rgba8();
            if has_alpha {
                apply_alpha(&mut image);
            }
            let mut image = DynamicImage::from(image);
            if image.width().max(image.height()) > max_side {
                image = image.resize(max_side, max_side, imageops::FilterType::Triangle);
            }
            Ok(Self { size: UVec2::new(image.width(), image.height()), pixels: image.into_bytes() })
        })
    }

    /// By its first bytes alone.
    pub(crate) fn is_at(path: &Path) -> bool {
        let format = |file| ImageReader::new(BufReader::new(file)).with_guessed_format().ok()?.format();
        open_regular(path).ok().and_then(format).is_some_and(|format| format.reading_enabled())
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels.as_chunks().0[y as usize * self.size.x as usize + x as usize]
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.size.x, self.size.y)
    }
}

fn decoder_of(file: File) -> Result<impl ImageDecoder, Fault> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(DECODE_BYTES);
    let mut reader = ImageReader::new(BufReader::new(file)).with_guessed_format()?;
    reader.limits(limits);
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_pixels(u64::from(width) * u64::from(height), MAX_PIXELS)?;
    Ok(decoder)
}

pub(crate) fn premultiply(pixels: &mut [u8]) {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        if *alpha < 255 {
            for channel in color {
                *channel = ((u32::from(*channel) * u32::from(*alpha) + 127) / 255) as u8;
            }
        }
    }
}

pub(crate) fn unpremultiply(pixels: &mut [u8]) {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        if *alpha < 255 {
            let alpha = u32::from(*alpha);
            for channel in color {
                *channel = (u32::from(*channel) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
            }
        }
    }
}

pub(crate) fn make_opaque(pixels: &mut [u8]) {
    const ALPHA: u64 = u64::from_ne_bytes([0, 0, 0, 255, 0, 0, 0, 255]);
    // Whole words vectorise; single bytes four apart don't.
    let (pairs, rest) = pixels.as_chunks_mut::<8>();
    for pair in pairs {
        *pair = (u64::from_ne_bytes(*pair) | ALPHA).to_ne_bytes();
    }
    if let Some(alpha) = rest.last_mut() {
        *alpha = 255;
    }
}

pub(crate) fn check_pixels(pixels: u64, limit: u64) -> Result<(), Fault> {
    if pixels <= limit { Ok(()) } else { Err(Fault::TooManyPixels { pixels, limit }) }
}
