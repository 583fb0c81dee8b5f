//! Pipelines for passes, cached by their code.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use obelia_codegen::{ALARM_BINDING, Pass, Plan, STORAGE_BINDING, Stage, TEXTURE_BINDINGS, UNIFORM_BINDING};

use super::{Gpu, Texture, covering_pipeline, mesh::MeshKernel, texture::texture_format};
use crate::{EngineError, cache::Cache};

pub(crate) struct Pipeline {
    pub kernel: Kernel,
    layout: wgpu::BindGroupLayout,
}

pub(crate) enum Kernel {
    Fragment(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
    Mesh(MeshKernel),
}

#[derive(Default)]
pub(super) struct Pipelines {
    /// Cached plans hold theirs, so those that are kept here are mostly of settled plans.
    by_code: Cache<u64, Pipeline, 32>,
    compiled: usize,
}

impl Gpu {
    /// How many shaders the driver has been given.
    pub fn compiled_count(&self) -> usize {
        self.pipelines.lock().compiled
    }

    /// How many of those are in use or kept.
    pub fn cached_count(&self) -> usize {
        self.pipelines.lock().by_code.count()
    }

    /// Takes as long as the driver does, unless the same code has been seen before.
    pub(crate) fn pipeline(&self, plan: &Plan, pass: &Pass) -> Result<Arc<Pipeline>, EngineError> {
        let entries = self.layout_entries(plan, pass);
        let format = texture_format(plan.targets[pass.target].format);
        let mut hasher = DefaultHasher::new();
        // Comments hold the names of nodes, which make no difference.
        pass.wgsl.lines().filter(|line| !line.trim_start().starts_with("// ")).for_each(|line| line.hash(&mut hasher));
        (&entries, format, pass.mesh).hash(&mut hasher);
        let key = hasher.finish();
        if let Some(pipeline) = self.pipelines.lock().by_code.get(&key) {
            return Ok(pipeline);
        }

        let refused = |cause: String| EngineError::Shader { pass: pass.label.clone(), cause };
        let module = obelia_nodes::validated(&pass.wgsl).map_err(|error| refused(error.message))?;
        let scopes =
            [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|kind| self.device.push_error_scope(kind));
        let pipeline = Arc::new(self.create_pipeline(module, &entries, pass, format));
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        if let Some(error) = errors.first() {
            return Err(refused(error.to_string()));
        }
        let mut pipelines = self.pipelines.lock();
        pipelines.compiled += 1;
        Ok(pipelines.by_code.get_or_insert(&key, || pipeline))
    }

    fn create_pipeline(
        &self,
        module: naga::Module,
        entries: &[wgpu::BindGroupLayoutEntry],
        pass: &Pass,
        format: wgpu::TextureFormat,
    ) -> Pipeline {
        let device = &self.device;
        let module = &self.shader_module(module, entries, pass);
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let immediate_size = if pass.immediate { pass.uniforms.len() as u32 * 4 } else { 0 };
        let descriptor =
            wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &[Some(&layout)], immediate_size };
        let whole = device.create_pipeline_layout(&descriptor);
        let kernel = match pass.stage {
            _ if let Some(mesh) = pass.mesh => Kernel::Mesh(MeshKernel::new(device, module, &whole, format, mesh)),
            Stage::Fragment => Kernel::Fragment(covering_pipeline(device, module, "main", Some(&whole), format)),
            Stage::Compute => Kernel::Compute(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&whole),
                module,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                cache: None,
            })),
        };
        Pipeline { kernel, layout }
    }

    fn layout_entries(&self, plan: &Plan, pass: &Pass) -> Vec<wgpu::BindGroupLayoutEntry> {
        use wgpu::BindingType;
        let view_dimension = wgpu::TextureViewDimension::D2;
        let uniforms =
            BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
        let mut bindings = vec![(UNIFORM_BINDING, uniforms)];
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        bindings.extend(self.samplers.iter().map(|(name, _)| (*name as u32, sampler)));
        if pass.stage == Stage::Compute {
            let (access, format) =
                (wgpu::StorageTextureAccess::WriteOnly, texture_format(plan.targets[pass.target].format));
            bindings.push((STORAGE_BINDING, BindingType::StorageTexture { access, format, view_dimension }));
        }
        if pass.has_alarm {
            let ty = wgpu::BufferBindingType::Storage { read_only: false };
            bindings
                .push((ALARM_BINDING, BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }));
        }
        bindings.extend((TEXTURE_BINDINGS..).zip(&pass.reads).map(|(binding, read)| {
            let filterable = self.filters_floats() || !plan.targets[read.target].format.is_32_bit();
            let sample_type = wgpu::TextureSampleType::Float { filterable };
            (binding, BindingType::Texture { sample_type, view_dimension, multisampled: false })
        }));
        let visibility = |binding| match pass.stage {
            Stage::Fragment if pass.mesh.is_some() || binding == UNIFORM_BINDING => wgpu::ShaderStages::VERTEX_FRAGMENT,
            Stage::Fragment => wgpu::ShaderStages::FRAGMENT,
            Stage::Compute => wgpu::ShaderStages::COMPUTE,
        };
        bindings
            .into_iter()
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: visibility(binding),
                ty,
                count: None,
            })
            .collect()
    }
}

impl Pipeline {
    pub fn bind(
        &self,
        gpu: &Gpu,
        uniforms: wgpu::BufferBinding,
        alarm: Option<&wgpu::Buffer>,
        reads: &[&Texture],
        target: &Texture,
    ) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Buffer, Sampler, TextureView};
        let mut resources = vec![(UNIFORM_BINDING, Buffer(uniforms))];
        resources.extend(gpu.samplers.iter().map(|(name, sampler)| (*name as u32, Sampler(sampler))));
        if matches!(self.kernel, Kernel::Compute(_)) {
            resources.push((STORAGE_BINDING, TextureView(&target.levels[0])));
        }
        resources.extend(alarm.map(|alarm| (ALARM_BINDING, alarm.as_entire_binding())));
        resources.extend((TEXTURE_BINDINGS..).zip(reads).map(|(binding, read)| (binding, TextureView(&read.view))));
        let entries: Vec<_> =
            resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}
