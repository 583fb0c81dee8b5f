//! The code as the audience sees it: each line on a dark strip, over the picture.

use egui::{
    Color32, ColorImage, FontDefinitions, FontId, Rect,
    epaint::text::{Fonts, PlacedRow},
    vec2,
};
use glam::UVec2;
use obelia_engine::live;
use obelia_media::Picture;

use super::highlight::highlighted;
use crate::{Session, theme};

/// How many lines fit over the picture.
const LINES: usize = 26;
/// In pixels, whatever the size of the picture below.
const HEIGHT: u32 = 1080;

#[derive(Default)]
pub struct Overlay {
    /// Of its own, because the editor's are made for another scale.
    fonts: Option<Fonts>,
    shown: Option<(String, UVec2)>,
    first_line: usize,
}

impl Overlay {
    /// Shows the part of `text` around the cursor's line, or nothing.
    pub fn follow(&mut self, text: Option<&str>, cursor_line: usize, session: &mut Session) {
        self.first_line = self.first_line.clamp((cursor_line + 1).saturating_sub(LINES), cursor_line);
        let canvas = session.host.size;
        let size = UVec2::new((HEIGHT * canvas.x / canvas.y).clamp(1, 4 * HEIGHT), HEIGHT);
        let page = |text: &str| text.lines().skip(self.first_line).take(LINES).collect::<Vec<_>>().join("\n");
        let wanted = text.map(|text| (page(text), size));
        if wanted == self.shown && wanted.is_some() == session.overlay.is_some() {
            return;
        }
        let image = wanted.as_ref().map(|(page, size)| self.draw(page, *size));
        let picture = image.as_ref().map(|image| Picture { size, pixels: image.as_raw().into() });
        session.host.engine.send(live::Command::Overlay(picture));
        session.overlay = image.map(|image| session.ctx.load_texture("overlay", image, Default::default()));
        self.shown = wanted;
    }

    fn draw(&mut self, page: &str, size: UVec2) -> ColorImage {
        let fonts = self.fonts.get_or_insert_with(|| Fonts::new(Default::default(), FontDefinitions::default()));
        fonts.begin_pass(Default::default(), Default::default());
        let line_height = (HEIGHT as usize / (LINES + 2)) as f32;
        let mut job = highlighted(page, &FontId::monospace(line_height * 0.72));
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(line_height));
        let galley = fonts.with_pixels_per_point(1.0).layout_job(job);

        let mut image = ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        for row in &galley.rows {
            draw_row(&mut image, fonts.texture_atlas().image(), row, line_height);
        }
        image
    }
}

fn draw_row(image: &mut ColorImage, atlas: &ColorImage, row: &PlacedRow, line_height: f32) {
    let origin = row.pos.to_vec2() + vec2(line_height, line_height);
    let glyphs = row.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing());
    let Some(ink) = glyphs.clone().map(|glyph| glyph.logical_rect()).reduce(Rect::union) else { return };
    let [width, height] = image.resolution();
    let pad = (line_height * 0.25).round();
    let strip = Rect::from_x_y_ranges(ink.x_range().expand(pad), 0.0..=line_height).translate(origin);
    let columns = (strip.min.x as usize).min(width)..(strip.max.x as usize).min(width);
    for y in strip.min.y as usize..(strip.max.y as usize).min(height) {
        image.pixels_mut()[y * width..][columns.clone()].fill(theme::CANVAS);
    }

    for glyph in glyphs {
        let Some(corner) = row.visuals.mesh.vertices.get(glyph.first_vertex as usize) else { continue };
        let at = (corner.pos + origin + vec2(0.0, pad * 0.3)).round();
        let [[left, top], [right, bottom]] = [glyph.uv_rect.min, glyph.uv_rect.max].map(|texel| texel.map(usize::from));
        for (y, atlas_y) in (at.y as usize..height).zip(top..bottom) {
            for (x, atlas_x) in (at.x as usize..width).zip(left..right) {
                image[(x, y)] = image[(x, y)].blend(corner.color.gamma_multiply_u8(atlas[(atlas_x, atlas_y)].a()));
            }
        }
    }
}
