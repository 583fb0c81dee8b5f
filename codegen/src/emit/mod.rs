//! Writes the WGSL of one pass.

mod body;
mod entry;
mod linker;
mod mesh;
mod parts;

use std::fmt::Write;

use indexmap::IndexSet;
use obelia_nodes::{Origin, Scene};

use self::{body::Text, linker::Linker};
use crate::{
    Effort, Options, Param, Stage, TEXTURE_BINDINGS, UNIFORM_BINDING,
    ir::{Graph, Layout, Op, Value, Varies},
    program::Buffer,
};

pub(crate) struct Emitted {
    pub wgsl: String,
    pub stage: Stage,
    pub uniforms: Vec<Value>,
    pub immediate: bool,
    pub has_alarm: bool,
    pub has_user_code: bool,
    /// Each buffer that it reads, with the delay.
    pub textures: Vec<(usize, u32)>,
}

struct Emitter<'a> {
    graph: &'a Graph,
    scene: &'a Scene,
    adapter: &'a crate::Adapter,
    linker: Linker,
    uniforms: IndexSet<Value>,
    /// So many of them come by way of the vertex stage.
    max_flat: usize,
    textures: IndexSet<(usize, u32)>,
    /// The inputs that nodes call, still to be written: name, wire and result.
    routines: Vec<(String, obelia_graph::Wire, Vec<Value>)>,
}

pub(crate) fn emit(graph: &Graph, buffer: &Buffer, scene: &Scene, options: &Options) -> Emitted {
    let needs_fragment = buffer.color.iter().any(|&lane| graph.varies(lane).with(Varies::NEIGHBOURS));
    let stage = if needs_fragment || buffer.mesh.is_some() { Stage::Fragment } else { options.stage };
    let covers = stage == Stage::Fragment && buffer.mesh.is_none();
    let max_flat = if covers { options.adapter.max_flat } else { 0 };
    let (linker, uniforms, textures, routines) = Default::default();
    let mut emitter =
        Emitter { graph, scene, adapter: &options.adapter, linker, uniforms, max_flat, textures, routines };
    let color = Layout::Vector(4, naga::ScalarKind::Float);
    let mut functions = match buffer.mesh {
        Some(_) => emitter.mesh_functions(&buffer.color),
        None => {
            let mut picture = Text::default();
            // An edit waits for the live plan only.
            let is_urgent = matches!(options.effort, Effort::Live);
            let parts = if is_urgent { emitter.early_parts(&mut picture, &buffer.color) } else { String::new() };
            parts + &emitter.completed(picture, "fn picture(pixel: vec2f) -> vec4f", &color, &buffer.color)
        }
    };
    while let Some((name, wire, result)) = emitter.routines.pop() {
        functions += &emitter.routine(&name, wire, &result);
    }

    let immediate = (1..=options.adapter.max_immediates).contains(&emitter.uniforms.len()) && buffer.mesh.is_none();
    let mut wgsl = emitter.bindings(immediate) + &functions;
    match stage {
        Stage::Fragment if buffer.mesh.is_some() => {}
        Stage::Fragment => wgsl += &emitter.fragment_entry(),
        Stage::Compute => wgsl += &entry::compute(buffer.format),
    }
    emitter.linker.write(&mut wgsl);
    wgsl += &buffer.mesh.map(|mesh| mesh::entry_points(mesh, &wgsl)).unwrap_or_default();
    let (uniforms, textures) = (emitter.uniforms.into_iter().collect(), emitter.textures.into_iter().collect());
    let has_alarm = emitter.linker.shaders().any(|shader| shader.may_run_dry);
    let has_user_code = emitter.linker.shaders().any(|shader| shader.origin == Origin::User);
    Emitted { wgsl, stage, uniforms, immediate, has_alarm, has_user_code, textures }
}

impl Emitter<'_> {
    fn bindings(&self, immediate: bool) -> String {
        let mut text = String::new();
        if !self.uniforms.is_empty() {
            text += "struct Uniforms {\n";
            for (index, &uniform) in self.uniforms.iter().enumerate() {
                let _ = writeln!(text, "    {}: f32,", self.uniform_name(index, uniform));
            }
            let place = if immediate {
                "var<immediate>".into()
            } else {
                format!("@group(0) @binding({UNIFORM_BINDING}) var<uniform>")
            };
            let _ = writeln!(text, "}}\n{place} u: Uniforms;");
        }
        for (index, binding) in (TEXTURE_BINDINGS..).take(self.textures.len()).enumerate() {
            let _ = writeln!(text, "@group(0) @binding({binding}) var texture{index}: texture_2d<f32>;");
        }
        text
    }

    fn uniform(&mut self, value: Value) -> String {
        match self.uniforms.insert_full(value).0 {
            index if index < self.max_flat => entry::flat_uniform(index),
            index => format!("u.{}", self.uniform_name(index, value)),
        }
    }

    /// Node names stay out of identifiers: they are users' text, and renaming a node must not recompile.
    fn uniform_name(&self, index: usize, value: Value) -> String {
        match self.graph.op(value) {
            Op::Param(param) => match &self.graph.params[param] {
                Param::Input { input, .. } if input.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                    format!("{}_{index}", input.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
                }
                _ => format!("n{index}"),
            },
            _ => format!("n{index}"),
        }
    }
}
