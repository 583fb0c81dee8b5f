//! Live pictures from the engine. It draws only those that were painted in the last frame.

use std::{collections::HashMap, mem, sync::Arc};

use egui::{
    Color32, ColorImage, Context, CornerRadius, Id, Painter, Rect, TextureHandle, TextureOptions, epaint::RectShape,
    pos2, vec2,
};
use glam::UVec2;
use obelia_engine::live::View;
use obelia_graph::Source;
use obelia_media::Picture;
use obelia_nodes::Scene;

/// Pictures out of sight are kept up to this number, so that panning back shows them at once.
const KEPT: usize = 400;
/// The longer side of a picture is one of these, so that zooming doesn't ask for a new size in every frame.
const SIDES: [u32; 8] = [64, 128, 192, 320, 448, 640, 960, 1280];

#[derive(Default)]
pub struct Previews {
    /// Stands in for the scene that plays.
    pub cue: Option<Arc<Scene>>,
    pub is_paused: bool,
    textures: HashMap<u64, TextureHandle>,
    wanted: Vec<View>,
    watched: Vec<View>,
}

pub struct Preview {
    /// A preview keeps its last picture until the next one with this id arrives.
    pub id: Id,
    /// `None` is the scene that plays. Any other runs by itself.
    pub scene: Option<Arc<Scene>>,
    /// `None` is the scene's output.
    pub source: Option<Source>,
    pub fps: f64,
}

impl Previews {
    /// Paints the whole picture, as large as it fits into `rect`, on black.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, corners: CornerRadius, canvas: UVec2, preview: Preview) {
        if self.is_paused {
            painter.rect_filled(rect, corners, Color32::BLACK);
            return;
        }
        let scene = preview.scene.or_else(|| self.cue.clone());
        self.paint_as_asked(painter, rect, corners, canvas, Preview { scene, ..preview });
    }

    /// The same, but never of the cue.
    pub fn paint_as_asked(
        &mut self,
        painter: &Painter,
        rect: Rect,
        corners: CornerRadius,
        canvas: UVec2,
        preview: Preview,
    ) {
        let Preview { id, scene, source, fps } = preview;
        let (key, fitted) = (id.value(), fit(canvas, rect));
        let needed = (fitted.size().max_elem() * painter.pixels_per_point() * 0.9) as u32;
        let side = SIDES.into_iter().find(|&side| side >= needed).unwrap_or(SIDES[SIDES.len() - 1]);
        let size = (canvas * side / canvas.max_element()).clamp(UVec2::ONE, canvas);
        match self.wanted.iter_mut().find(|view| view.key == key) {
            Some(view) => view.size = view.size.max(size),
            None => self.wanted.push(View { key, scene, source, size, fps }),
        }
        painter.rect_filled(rect, corners, Color32::BLACK);
        if let Some(texture) = self.textures.get(&key) {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.add(RectShape::filled(fitted, corners, Color32::WHITE).with_texture(texture.id(), whole));
        }
    }

    pub fn receive(&mut self, ctx: &Context, key: u64, picture: Picture) {
        let size = picture.size.to_array().map(|side| side as usize);
        let image = ColorImage::from_rgba_premultiplied(size, &picture.pixels);
        match self.textures.get_mut(&key) {
            Some(texture) => texture.set(image, TextureOptions::LINEAR),
            None => _ = self.textures.insert(key, ctx.load_texture("preview", image, TextureOptions::LINEAR)),
        }
    }

    /// The engine is asked for all of them again.
    pub fn forget_pictures(&mut self) {
        self.textures.clear();
        self.watched.clear();
    }

    /// What the engine should draw from now on, if that has changed.
    pub fn end_frame(&mut self) -> Option<Vec<View>> {
        let wanted = mem::take(&mut self.wanted);
        if wanted.len() == self.watched.len() && wanted.iter().zip(&self.watched).all(|(a, b)| is_same(a, b)) {
            return None;
        }
        if self.textures.len() > KEPT {
            self.textures.retain(|key, _| wanted.iter().any(|view| view.key == *key));
        }
        self.watched.clone_from(&wanted);
        Some(wanted)
    }
}

fn is_same(a: &View, b: &View) -> bool {
    let identity = |view: &View| (view.key, view.size, view.fps, view.scene.as_ref().map(Arc::as_ptr));
    identity(a) == identity(b) && a.source == b.source
}

/// Where a picture of this size lies when it is shown whole in `rect`.
pub fn fit(size: UVec2, rect: Rect) -> Rect {
    let size = vec2(size.x as f32, size.y as f32);
    Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem())
}
