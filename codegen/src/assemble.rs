//! From a program to a plan: orders the passes, writes their shaders and shares out textures.

use obelia_nodes::Scene;
use rustc_hash::FxHashMap;

use crate::{
    Content, Options, Pass, Plan, PlanError, Read, Tape, Target,
    emit::{Emitted, emit},
    ir::Varies,
    program::{Buffer, Program},
};

/// The 64 KiB that every adapter allows.
const MAX_UNIFORMS: usize = 16_384;

pub(crate) fn assemble(program: &Program, scene: &Scene, options: &Options) -> Result<Plan, PlanError> {
    let (graph, buffers) = (&program.graph, &program.buffers);
    let order = program.drawing_order();
    let drawn = order.iter().copied().filter(|&buffer| buffers[buffer].content == Content::Drawn);
    let shaders: Vec<_> = drawn.map(|buffer| (buffer, emit(graph, &buffers[buffer], scene, options))).collect();
    if let Some((buffer, _)) = shaders.iter().find(|(_, shader)| shader.uniforms.len() > MAX_UNIFORMS) {
        let message = format!("its shader needs more than {MAX_UNIFORMS} numbers");
        return Err(PlanError::Node { node: buffers[*buffer].label.as_str().into(), message });
    }

    let sizes = order.iter().flat_map(|&buffer| [buffers[buffer].size, buffers[buffer].area]).flatten();
    let uniforms = shaders.iter().flat_map(|(_, shader)| shader.uniforms.iter().copied());
    let (tape, params, slots) = Tape::record(graph, &sizes.chain(uniforms).chain([program.guard]).collect::<Vec<_>>());

    let mut still = vec![false; buffers.len()];
    for (buffer, shader) in &shaders {
        let Buffer { color, history, .. } = &buffers[*buffer];
        let moves = color.iter().any(|&lane| graph.varies(lane).with(Varies::FRAME));
        still[*buffer] = !moves && *history == 0 && shader.textures.iter().all(|&(read, _)| still[read]);
    }

    let describe = |buffer: &Buffer| Target {
        content: buffer.content.clone(),
        format: buffer.format,
        size: buffer.size.map(|side| slots[&side]),
        mips: buffer.mips,
        history: buffer.history,
        owners: buffer.owners.clone(),
    };
    let (targets, homes) = share_textures(program, &order, &shaders, &still, describe);

    let mut written = vec![false; buffers.len()];
    let mut passes = vec![];
    for (buffer, Emitted { wgsl, stage, uniforms, immediate, has_alarm, has_user_code, textures }) in shaders {
        // Until a buffer has been drawn in this step, its newest picture is already one step old.
        let read = |(read, delay): (usize, u32)| Read {
            target: homes[&read],
            back: if written[read] { delay } else { delay.saturating_sub(1) },
        };
        let Buffer { label, area, repeat, .. } = &buffers[buffer];
        passes.push(Pass {
            label: label.clone(),
            has_alarm,
            has_user_code,
            wgsl,
            stage,
            mesh: buffers[buffer].mesh,
            target: homes[&buffer],
            area: area.map(|side| slots[&side]),
            uniforms: uniforms.iter().map(|uniform| slots[uniform]).collect(),
            immediate,
            reads: textures.into_iter().map(read).collect(),
            repeat: *repeat,
            still: still[buffer],
        });
        written[buffer] = true;
    }
    let cuts = order.iter().filter_map(|&buffer| Some(buffers[buffer].cut.as_ref()?.0.clone())).collect();
    Ok(Plan { params, tape, targets, passes, output: homes[&program.output], guard: slots[&program.guard], cuts })
}

/// Gives each buffer a target. One whose last reader has been drawn hands its target on to the next like it.
fn share_textures(
    program: &Program,
    order: &[usize],
    shaders: &[(usize, Emitted)],
    still: &[bool],
    describe: impl Fn(&Buffer) -> Target,
) -> (Vec<Target>, FxHashMap<usize, usize>) {
    let reads = shaders.iter().flat_map(|(reader, shader)| shader.textures.iter().map(move |read| (read.0, *reader)));
    let last_readers: FxHashMap<_, _> = reads.collect();
    let is_scratch = |index: usize| {
        let buffer = &program.buffers[index];
        buffer.content == Content::Drawn && buffer.history == 0 && !still[index] && index != program.output
    };
    let (mut targets, mut homes, mut free) = (vec![], FxHashMap::default(), vec![]);
    for &buffer in order {
        let target = describe(&program.buffers[buffer]);
        let spare = free.iter().position(|&spare| is_scratch(buffer) && targets[spare] == target);
        let home = spare.map_or(targets.len(), |spare| free.swap_remove(spare));
        if spare.is_none() {
            targets.push(target);
        }
        homes.insert(buffer, home);
        let mut done: Vec<_> =
            last_readers.iter().filter(|(read, last)| **last == buffer && is_scratch(**read)).collect();
        done.sort_unstable();
        free.extend(done.into_iter().map(|(read, _)| homes[read]));
    }
    (targets, homes)
}
