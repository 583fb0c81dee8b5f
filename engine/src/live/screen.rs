//! The output window's surface.

use glam::UVec2;
use obelia_codegen::Format;
use obelia_media::Picture;
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::{EngineError, Gpu, Texture};

pub(super) struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Screen {
    pub fn new(gpu: &Gpu, surface: wgpu::Surface<'static>, size: UVec2) -> Result<Self, EngineError> {
        let unusable = || EngineError::Gpu(format!("{} can't draw to this window", gpu.info.name));
        let mut config = surface.get_default_config(&gpu.adapter, size.x, size.y).ok_or_else(unusable)?;
        // Colours are encoded already; an sRGB surface would encode them again.
        config.format = config.format.remove_srgb_suffix();
        config.present_mode = wgpu::PresentMode::Fifo;
        if surface.get_capabilities(&gpu.adapter).alpha_modes.contains(&wgpu::CompositeAlphaMode::Opaque) {
            config.alpha_mode = wgpu::CompositeAlphaMode::Opaque;
        }
        Ok(Self { surface, config, is_configured: false })
    }

    pub fn overlay(gpu: &Gpu, picture: &Picture) -> Texture {
        let texture = Texture::new(gpu, picture.size, Format::Rgba8Unorm, false);
        texture.write(gpu, &picture.pixels);
        texture
    }

    pub fn resize(&mut self, size: UVec2) {
        (self.config.width, self.config.height, self.is_configured) = (size.x, size.y, false);
    }

    /// A window that is hidden or changing just misses the frame. False if the surface is lost for good.
    pub fn show(&mut self, gpu: &Gpu, picture: &Texture, overlay: Option<&Texture>) -> bool {
        if gpu.check_size(UVec2::new(self.config.width, self.config.height)).is_err() {
            return true;
        }
        if !std::mem::replace(&mut self.is_configured, true) {
            self.surface.configure(&gpu.device, &self.config);
        }
        // wgpu would panic, had the surface just failed to be set up.
        if gpu.is_lost() {
            return true;
        }
        match self.surface.get_current_texture() {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => {
                gpu.submit(|encoder| gpu.letterbox(encoder, picture, overlay, &frame.texture));
                gpu.queue.present(frame);
            }
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated | Acquired::Validation => self.is_configured = false,
            Acquired::Lost => return false,
        }
        true
    }
}
