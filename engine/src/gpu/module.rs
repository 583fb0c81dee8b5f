//! Hands a shader to the driver, with no more checks in its code than it needs.

use std::{borrow::Cow, collections::HashMap};

use naga::{
    back::spv,
    proc::{BoundsCheckPolicies, BoundsCheckPolicy},
    valid::{Capabilities, ValidationFlags, Validator},
};
use obelia_codegen::Pass;
use obelia_nodes::spirv::{HEADER_WORDS, instructions};
use spirv::{GlslStd450Op, Op};

use super::Gpu;

const NVIDIA: u32 = 0x10de;

/// Who keeps a float within the range of the integer that it is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saturation {
    /// naga clamps it first, which costs a shader that hashes integers up to a quarter of its time.
    InCode,
    /// The conversion does, so users' shaders reach Vulkan without the clamp.
    InHardware,
}

impl Saturation {
    pub(super) fn of(info: &wgpu::AdapterInfo) -> Self {
        if (info.backend, info.vendor) == (wgpu::Backend::Vulkan, NVIDIA) { Self::InHardware } else { Self::InCode }
    }
}

impl Gpu {
    /// `module` has been validated, and uses no binding but those of `layout`.
    pub(super) fn shader_module(
        &self,
        module: naga::Module,
        layout: &[wgpu::BindGroupLayoutEntry],
        pass: &Pass,
    ) -> wgpu::ShaderModule {
        let is_unclamped = self.saturation == Saturation::InHardware && pass.has_user_code && pass.mesh.is_none();
        if let Some(words) = is_unclamped.then(|| spirv_of(&module, layout)).flatten() {
            let entry_point = |entry: &naga::EntryPoint| wgpu::PassthroughShaderEntryPoint {
                name: entry.name.clone().into(),
                workgroup_size: entry.workgroup_size.into(),
            };
            let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
                entry_points: module.entry_points.iter().map(entry_point).collect(),
                spirv: Some(unclamped(&words).into()),
                ..Default::default()
            };
            // SAFETY: it is naga's code for this layout, with its indices checked, and its loops end as below.
            return unsafe { self.device.create_shader_module_passthrough(descriptor) };
        }
        let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
        // wgpu's counter in every loop keeps drivers from unrolling it.
        let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
        // SAFETY: every loop ends. Built-in ones count, and those of users that might not end are given fuel.
        unsafe {
            self.device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label: None, source }, checks)
        }
    }
}

/// `None` leaves it to wgpu to say what is wrong.
fn spirv_of(module: &naga::Module, layout: &[wgpu::BindGroupLayoutEntry]) -> Option<Vec<u32>> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module).ok()?;
    // wgpu numbers a group's bindings in their order, without gaps.
    let renumbered = layout.iter().map(|entry| {
        let binding = layout.iter().filter(|other| other.binding < entry.binding).count() as u32;
        let packed = spv::BindingInfo { descriptor_set: 0, binding, binding_array_size: None, external_texture: false };
        (naga::ResourceBinding { group: 0, binding: entry.binding }, packed)
    });
    let checked = BoundsCheckPolicy::Restrict;
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::empty(),
        binding_map: renumbered.collect(),
        // wgpu has the driver check reads of textures.
        bounds_check_policies: BoundsCheckPolicies { index: checked, buffer: checked, ..Default::default() },
        force_loop_bounding: false,
        ..Default::default()
    };
    spv::write_vec(module, &info, &options, None).ok()
}

/// naga clamps the operand of every conversion anew, so a clamp of the author's stays.
fn unclamped(spirv: &[u32]) -> Vec<u32> {
    let (mut words, mut before_clamp) = (spirv[..HEADER_WORDS].to_vec(), HashMap::new());
    for (op, whole) in instructions(spirv) {
        match (op, whole) {
            (Some(Op::ConvertFToS | Op::ConvertFToU), &[first, ty, result, clamped])
                if let Some(&float) = before_clamp.get(&clamped) =>
            {
                words.extend([first, ty, result, float]);
                continue;
            }
            (Some(Op::ExtInst), &[_, _, clamped, _, function, float, ..])
                if function == GlslStd450Op::FClamp as u32 =>
            {
                before_clamp.insert(clamped, float);
            }
            _ => {}
        }
        words.extend(whole);
    }
    words
}
