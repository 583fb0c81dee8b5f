//! The monitor's picture before it is clipped to 0..1: stripes over what lies outside, and the pixel at the pointer.

use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2};
use glam::{UVec2, uvec2};
use obelia_engine::live::View;
use obelia_graph::Source;

use crate::theme;

/// The longer side of what is measured.
const SIDE: u32 = 320;
/// Less than this beyond the range changes no 8-bit colour.
const TOLERANCE: f32 = 0.002;

#[derive(Default)]
pub struct Gauge {
    wanted: Option<(Source, UVec2)>,
    asked: Option<(Source, UVec2)>,
    reading: Option<Reading>,
}

struct Reading {
    size: UVec2,
    pixels: Vec<[f32; 4]>,
    stripes: TextureHandle,
    summary: String,
}

impl Gauge {
    pub fn receive(&mut self, ctx: &Context, size: UVec2, pixels: Vec<[f32; 4]>) {
        let is_above = |pixel: &[f32; 4]| pixel.iter().any(|value| value.is_nan() || *value > 1.0 + TOLERANCE);
        let is_below = |pixel: &[f32; 4]| pixel.iter().any(|value| *value < -TOLERANCE);
        let stripe = |(pixel, index): (&[f32; 4], u32)| match (index % size.x + index / size.x) % 8 {
            0 | 1 if is_above(pixel) => theme::ERROR,
            4 | 5 if is_below(pixel) => theme::ACCENT,
            _ => Color32::TRANSPARENT,
        };
        let image =
            ColorImage::new(size.to_array().map(|side| side as usize), pixels.iter().zip(0..).map(stripe).collect());
        let share = |test: &dyn Fn(&[f32; 4]) -> bool| {
            (100 * pixels.iter().filter(|pixel| test(pixel)).count()).div_ceil(pixels.len())
        };
        let summary = format!("{}% above 1, {}% below 0", share(&is_above), share(&is_below));
        self.reading = Some(Reading {
            size,
            stripes: ctx.load_texture("stripes", image, TextureOptions::LINEAR),
            pixels,
            summary,
        });
    }

    pub fn forget_reading(&mut self) {
        self.reading = None;
    }

    /// Paints the stripes over `picture`. Returns what to say of the whole, and of the pixel at the pointer.
    pub fn show(
        &mut self,
        ui: &Ui,
        picture: Rect,
        canvas: UVec2,
        source: Source,
        pointer: Option<Pos2>,
    ) -> Vec<String> {
        self.wanted = Some((source, (canvas * SIDE / canvas.max_element()).max(UVec2::ONE)));
        let Some(Reading { size, pixels, stripes, summary }) = &self.reading else { return vec![] };
        ui.painter().image(stripes.id(), picture, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        let pixel = pointer.filter(|at| picture.contains(*at)).map(|at| {
            let at = (at - picture.min) / picture.size();
            let at = uvec2((at.x * size.x as f32) as u32, (at.y * size.y as f32) as u32).min(*size - 1);
            let [r, g, b, a] = pixels[(at.y * size.x + at.x) as usize];
            format!("r {r:.3}  g {g:.3}  b {b:.3}  a {a:.3}")
        });
        [summary.clone()].into_iter().chain(pixel).collect()
    }

    /// What the engine should measure from now on, if that has changed.
    pub fn end_frame(&mut self) -> Option<Option<View>> {
        let wanted = self.wanted.take();
        (wanted != self.asked).then(|| {
            (self.asked, self.reading) = (wanted.clone(), None);
            wanted.map(|(source, size)| View { key: 0, scene: None, source: Some(source), size, fps: 20.0 })
        })
    }
}
