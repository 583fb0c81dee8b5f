//! The instructions of a SPIR-V module.

pub const HEADER_WORDS: usize = 5;

/// The operation of each, and all its words. The first word holds the operation and the length.
pub fn instructions(module: &[u32]) -> impl Iterator<Item = (Option<spirv::Op>, &[u32])> {
    let mut rest = module.get(HEADER_WORDS..).unwrap_or_default();
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        Some((spirv::Op::from_u32(first & 0xffff), rest.split_off(..(first as usize >> 16).max(1))?))
    })
}
