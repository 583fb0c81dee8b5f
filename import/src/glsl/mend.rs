//! Prepares glslang's SPIR-V for naga.

use obelia_nodes::spirv::{HEADER_WORDS, instructions};
use spirv::{GlslStd450Op as Glsl, Op};

/// Where the header keeps the first id that is not in use.
const ID_BOUND: usize = 3;

/// naga gives every function its own list of all that is declared before the first.
pub(super) fn check_size(spirv: &[u32]) -> Result<(), String> {
    const MAX_LISTED: usize = 4_000_000;
    let (mut functions, mut globals) = (0_usize, 0);
    for (op, _) in instructions(spirv) {
        functions += usize::from(op == Some(Op::Function));
        globals += usize::from(functions == 0 && op.is_some_and(|op| op.is_constant() || op == Op::Variable));
    }
    match functions.saturating_mul(globals) {
        ..=MAX_LISTED => Ok(()),
        _ => Err(format!(
            "{functions} functions times {globals} numbers and variables is past the limit of {MAX_LISTED}"
        )),
    }
}

/// Swaps the instructions that naga gets wrong, or that run slowly, for others that mean the same.
pub(super) fn mended(spirv: &[u32]) -> Vec<u32> {
    let (mut words, mut float) = (spirv[..HEADER_WORDS].to_vec(), None);
    for (op, whole) in instructions(spirv) {
        match (op, &whole[1..]) {
            // naga computes this floored `%` in floats. Browsers truncate, exactly.
            (Some(Op::SMod), operands) => write(&mut words, Op::SRem, operands),
            // WGSL normalises only vectors, and NVIDIA's Vulkan driver takes a sign by way of integers.
            (Some(Op::ExtInst), &[ty, sign, set, function, x])
                if function == Glsl::FSign as u32 || function == Glsl::Normalize as u32 && Some(ty) == float =>
            {
                let [minus_x, is_up, is_down] = [0, 1, 2].map(|next| words[ID_BOUND] + next);
                words[ID_BOUND] += 3;
                write(&mut words, Op::FNegate, &[ty, minus_x, x]);
                write(&mut words, Op::ExtInst, &[ty, is_up, set, Glsl::Step as u32, minus_x, x]);
                write(&mut words, Op::ExtInst, &[ty, is_down, set, Glsl::Step as u32, x, minus_x]);
                write(&mut words, Op::FSub, &[ty, sign, is_up, is_down]);
            }
            (_, operands) => {
                if let (Some(Op::TypeFloat), &[id, 32]) = (op, operands) {
                    float = Some(id);
                }
                words.extend(whole);
            }
        }
    }
    words
}

fn write(words: &mut Vec<u32>, op: Op, operands: &[u32]) {
    words.push((operands.len() as u32 + 1) << 16 | op as u32);
    words.extend(operands);
}
