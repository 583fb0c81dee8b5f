//! The device, and the GPU objects that all patches share.

mod alarm;
mod blit;
mod download;
mod mesh;
mod mix;
mod module;
mod pipeline;
mod readback;
mod recorder;
mod texture;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Once},
};

use glam::UVec2;
use obelia_nodes::library::Sampler;
use parking_lot::Mutex;
use strum::IntoEnumIterator;

use self::pipeline::Kernel;
pub(crate) use self::{
    alarm::Alarm,
    download::{Download, bytes_of},
    mix::{MAX_LAYERS, Mix},
    pipeline::Pipeline,
    recorder::{Draw, Recorder},
    texture::texture_format,
};
pub use self::{module::Saturation, readback::Readback, texture::Texture};
use crate::EngineError;

/// With this many submissions in the queue, the older half is waited for.
const MAX_QUEUED: usize = 4;

pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: wgpu::AdapterInfo,
    pub saturation: Saturation,
    samplers: Vec<(Sampler, wgpu::Sampler)>,
    pipelines: Mutex<pipeline::Pipelines>,
    blitters: Mutex<blit::Blitters>,
    /// The latest submissions. Running far ahead of the GPU would only make the driver allocate.
    queued: Mutex<Vec<wgpu::SubmissionIndex>>,
    /// The first error that nothing caught, or the reason why the device was lost.
    failure: Arc<Mutex<Option<Failure>>>,
}

struct Failure {
    cause: String,
    /// A refused command spoils only its own submission; all else spoils the device.
    is_fatal: bool,
}

fn note(failure: &Mutex<Option<Failure>>, cause: String, is_fatal: bool) {
    let mut failure = failure.lock();
    failure.get_or_insert(Failure { cause, is_fatal }).is_fatal |= is_fatal;
}

impl Gpu {
    /// The best hardware adapter, or a software one if there is none. `WGPU_ADAPTER_NAME` picks one by name.
    pub fn open() -> Result<Arc<Self>, EngineError> {
        Self::open_in(Self::instance())
    }

    /// The same, for the windows that `instance` has made surfaces for.
    pub(crate) fn open_in(instance: wgpu::Instance) -> Result<Arc<Self>, EngineError> {
        let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
        let mut adapters = Self::adapters(&instance).into_iter();
        let adapter = adapters.find(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted));
        let adapter = adapter.ok_or(EngineError::NoAdapter)?;
        let info = adapter.get_info();

        let useful = wgpu::Features::FLOAT32_FILTERABLE
            | wgpu::Features::PASSTHROUGH_SHADERS
            | wgpu::Features::IMMEDIATES
            | wgpu::Features::VERTEX_WRITABLE_STORAGE;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & useful,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| EngineError::NoDevice { adapter: info.name.clone(), cause: error.to_string() })?;
        let failure = Arc::<Mutex<_>>::default();
        let (uncaught, lost) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            note(&uncaught, error.to_string(), !matches!(error, wgpu::Error::Validation { .. }))
        }));
        device.set_device_lost_callback(move |_, reason| note(&lost, reason, true));

        let samplers = Sampler::iter().map(|sampler| (sampler, create_sampler(&device, sampler))).collect();
        let (pipelines, blitters, queued) = Default::default();
        let saturation = Saturation::of(&info);
        let gpu =
            Self { instance, adapter, device, queue, info, saturation, samplers, pipelines, blitters, queued, failure };
        if gpu.is_software() {
            static SAID: Once = Once::new();
            SAID.call_once(|| log::warn!("no GPU was found, so {} draws in software, slowly", gpu.info.name));
        }
        Ok(Arc::new(gpu))
    }

    pub fn instance() -> wgpu::Instance {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env())
    }

    /// Best first.
    pub fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
        use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
        let ranking = [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu];
        adapters.sort_by_key(|adapter| ranking.iter().position(|kind| *kind == adapter.get_info().device_type));
        adapters
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn filters_floats(&self) -> bool {
        self.device.features().contains(wgpu::Features::FLOAT32_FILTERABLE)
    }

    pub(crate) fn abilities(&self) -> obelia_codegen::Adapter {
        let has_immediates = self.device.features().contains(wgpu::Features::IMMEDIATES);
        let max_immediates = if has_immediates { self.device.limits().max_immediate_size as usize / 4 } else { 0 };
        obelia_codegen::Adapter {
            filters_floats: self.filters_floats(),
            max_immediates,
            max_flat: if self.is_software() {
                4 * self.device.limits().max_inter_stage_shader_variables as usize
            } else {
                0
            },
            is_software: self.is_software(),
        }
    }

    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn check_size(&self, size: UVec2) -> Result<(), EngineError> {
        let limit = self.max_side();
        if size.min_element() > 0 && size.max_element() <= limit {
            Ok(())
        } else {
            Err(EngineError::Size { size, limit })
        }
    }

    /// Whether anything has gone wrong on the device.
    pub fn health(&self) -> Result<(), EngineError> {
        let failure = self.failure.lock();
        failure.as_ref().map_or(Ok(()), |failure| Err(EngineError::Gpu(failure.cause.clone())))
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.failure.lock().as_ref().is_some_and(|failure| failure.is_fatal)
    }

    /// Forgets an error that the device can go on from.
    pub(crate) fn carry_on(&self) {
        self.failure.lock().take_if(|failure| !failure.is_fatal);
    }

    /// Waits for a submission, or for all of them.
    pub fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), EngineError> {
        let poll = || self.device.poll(wgpu::PollType::Wait { submission_index: submission, timeout: None });
        // wgpu panics here if the driver has lost the device.
        let waited = catch_unwind(AssertUnwindSafe(poll)).map_err(|_| EngineError::Gpu("the device is lost".into()))?;
        self.health().and(waited.map(drop).map_err(|error| EngineError::Gpu(error.to_string())))
    }

    /// Records some work and submits it. If that fails there is nothing to wait for, and `health` says why.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Option<wgpu::SubmissionIndex> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        let submission = self.queue.submit([encoder.finish()]);
        let mut queued = self.queued.lock();
        queued.extend(submission.clone());
        if queued.len() >= MAX_QUEUED {
            let submission_index = queued.drain(..MAX_QUEUED / 2).next_back();
            drop(queued);
            // A failure shows in the next `health`.
            let _ = self.wait(submission_index);
        }
        submission
    }

    fn sampler(&self, wanted: Sampler) -> &wgpu::Sampler {
        &self.samplers[wanted as usize - Sampler::LinearClamp as usize].1
    }
}

fn create_sampler(device: &wgpu::Device, sampler: Sampler) -> wgpu::Sampler {
    use Sampler::{LinearClamp, LinearMirror, LinearRepeat, NearestClamp, NearestMirror, NearestRepeat};
    let (filter, mipmap_filter) = match sampler {
        LinearClamp | LinearRepeat | LinearMirror => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
        NearestClamp | NearestRepeat | NearestMirror => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
    };
    let address = match sampler {
        LinearClamp | NearestClamp => wgpu::AddressMode::ClampToEdge,
        LinearRepeat | NearestRepeat => wgpu::AddressMode::Repeat,
        LinearMirror | NearestMirror => wgpu::AddressMode::MirrorRepeat,
    };
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address,
        address_mode_v: address,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        ..Default::default()
    })
}

/// Clearing can cost as much as drawing, so a pass that covers its target should load it instead.
pub(crate) fn begin_drawing<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

/// For a shader whose entry point `vertex` covers the target.
fn covering_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    fragment: &str,
    layout: Option<&wgpu::PipelineLayout>,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let compilation_options = wgpu::PipelineCompilationOptions::default;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: compilation_options(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
