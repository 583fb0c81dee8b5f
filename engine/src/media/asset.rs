//! What is loaded once and then shared, and the layout of its texture.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::UVec2;
use half::f16;
use obelia_codegen::Format;
use obelia_media::{Clip, Font, LoadError, Lut, Picture, Player, Playhead, TextField};

use super::allowance::{Allowance, Share};
use crate::{Gpu, Texture, renderer::memory::texture_bytes};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Asset {
    Image(PathBuf),
    StraightImage(PathBuf),
    Lut(PathBuf),
    Text { text: String, font: Option<PathBuf> },
    Clip(PathBuf),
}

#[derive(Clone, Default)]
pub(super) struct Loaded {
    pub texture: Option<Texture>,
    _share: Option<Arc<Share>>,
    pub clip: Option<Arc<Clip>>,
    /// Text has a texture even so, in the built-in font.
    pub failure: Option<Arc<LoadError>>,
}

impl Asset {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Image(path) | Self::StraightImage(path) | Self::Lut(path) | Self::Clip(path) => Some(path),
            Self::Text { font, .. } => font.as_deref(),
        }
    }

    pub fn check(&self) -> Result<(), Arc<LoadError>> {
        match self {
            Self::Image(path) => drop(Picture::open(path, u32::MAX)?),
            // Its node asks for the image too.
            Self::StraightImage(_) => {}
            Self::Lut(path) => drop(Lut::open(path)?),
            Self::Text { font, .. } => drop(font.as_deref().map(Font::open).transpose()?),
            Self::Clip(path) => {
                let start = Playhead { seconds: 0.0, looping: false, backwards: false };
                Player::new(Clip::open(path)?.into(), 16).wait_for(start)?;
            }
        }
        Ok(())
    }

    /// An image's room is known before it is decoded, which can take seconds.
    pub fn reserve(&self, allowance: &Allowance, max_side: u32) -> Result<Option<Share>, LoadError> {
        let (Self::Image(path) | Self::StraightImage(path)) = self else { return Ok(None) };
        let bytes = texture_bytes(Picture::size_at(path, max_side)?, Format::Rgba8Unorm, true);
        allowance.take(bytes).map(Some).map_err(|cause| self.blame(cause))
    }

    pub fn crashed(&self) -> Loaded {
        Loaded { failure: Some(self.blame(io::Error::other("its decoder crashed")).into()), ..Loaded::default() }
    }

    fn blame(&self, cause: io::Error) -> LoadError {
        LoadError { path: self.path().unwrap_or("its text".as_ref()).into(), fault: cause.into() }
    }

    pub fn load(&self, gpu: &Gpu, allowance: &Allowance) -> Loaded {
        self.try_load(gpu, allowance)
            .unwrap_or_else(|error| Loaded { failure: Some(error.into()), ..Loaded::default() })
    }

    fn try_load(&self, gpu: &Gpu, allowance: &Allowance) -> Result<Loaded, LoadError> {
        let reserved = self.reserve(allowance, gpu.max_side())?;
        let filled = |size, format, mips, fill: &dyn Fn(&Texture)| {
            let take = || allowance.take(texture_bytes(size, format, mips)).map_err(|cause| self.blame(cause));
            let share = reserved.map_or_else(take, Ok)?;
            let texture = Texture::new(gpu, size, format, mips);
            fill(&texture);
            Ok(Loaded { texture: Some(texture), _share: Some(share.into()), ..Loaded::default() })
        };
        match self {
            Self::Image(path) | Self::StraightImage(path) => {
                let open = if matches!(self, Self::Image(_)) { Picture::open } else { Picture::open_straight };
                let picture = open(path, gpu.max_side())?;
                filled(picture.size, Format::Rgba8Unorm, true, &|texture| write_with_mips(gpu, texture, &picture))
            }
            Self::Lut(path) => {
                let lut = Lut::open(path)?;
                let size = UVec2::new(lut.size, lut.size * lut.size);
                filled(size, Format::Rgba16Float, false, &|texture| write_slices(gpu, texture, &lut))
            }
            Self::Clip(path) => Ok(Loaded { clip: Some(Clip::open(path)?.into()), ..Loaded::default() }),
            Self::Text { text, font } => {
                let font = font.as_deref().map_or(Ok(Font::default()), Font::open);
                let field = TextField::new(text, font.as_ref().unwrap_or(&Font::default()));
                let set = filled(field.size, Format::Rgba16Float, false, &|texture| write_field(gpu, texture, &field))?;
                Ok(Loaded { failure: font.err().map(Arc::new), ..set })
            }
        }
    }
}

fn write_with_mips(gpu: &Gpu, texture: &Texture, picture: &Picture) {
    texture.write(gpu, &picture.pixels);
    gpu.submit(|encoder| gpu.draw_mips(encoder, texture));
}

/// As `lut.wgsl` reads it.
fn write_slices(gpu: &Gpu, texture: &Texture, lut: &Lut) {
    write_halves(gpu, texture, lut.colors.iter().map(|color| color.extend(1.0).to_array().map(f16::from_f32)));
}

/// As `text.wgsl` reads it.
fn write_field(gpu: &Gpu, texture: &Texture, field: &TextField) {
    let [density, width, height] = [field.texels_per_em, field.box_size.x, field.box_size.y].map(f16::from_f32);
    write_halves(gpu, texture, field.distances.iter().map(|gap| [f16::from_f32(*gap), density, width, height]));
}

pub(super) fn write_halves(gpu: &Gpu, texture: &Texture, texels: impl Iterator<Item = [f16; 4]>) {
    use half::slice::HalfFloatSliceExt;
    let texels: Vec<_> = texels.collect();
    texture.write(gpu, bytemuck::cast_slice(texels.as_flattened().reinterpret_cast()));
}
