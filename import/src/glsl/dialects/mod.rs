//! The ways in which people write GLSL, and how to tell them apart.

mod export;
mod function;
mod isf;
mod isf_header;
mod material;
mod plain;
mod raw;
mod shadertoy;

use obelia_nodes::library::Sampler;

pub(crate) use self::export::is_export;
use super::{
    Credit,
    lex::generated,
    picture::{Picture, Source},
    program::{Program, Text},
};
use crate::shader::{Compiled, FileId, Flaw, Sources};

pub(crate) fn compile(sources: &mut Sources, file: FileId) -> Result<Compiled, Vec<Flaw>> {
    let whole = sources.text(file);
    if whole.trim_start().starts_with(['{', '[']) {
        return export::compile(sources, file);
    }
    if let Some(header) = isf_header::find(&whole) {
        return isf::compile(sources, file, header);
    }
    let credit = Credit::heading(&whole);
    if generated(&whole).iter().any(|token| token.is("gl_Position")) {
        return raw::compile(sources, file, &credit);
    }
    let text = shadertoy::read(sources, &[file])?;
    if let Some(main) = text.function("main") {
        plain::compile(sources, &text, main.name, &credit)
    } else if text.mentions("mainImage") || shadertoy::entry(&text).is_some() {
        shadertoy::compile(sources, &text, &credit)
    } else if let Some(shade) = text.function("shade").filter(|_| text.mentions("Material")) {
        material::compile(sources, &text, shade.name, &credit)
    } else if let Some(last) = text.function("shade").or(text.functions().last()) {
        function::compile(sources, &text, &last, &credit)
    } else {
        Err(Flaw::new(None, "there is no function; write `mainImage`, `main` or `shade`").into())
    }
}

/// The input and the path of each image that an ISF shader brings. None if its header can't be read.
pub(crate) fn imported_images(sources: &Sources, file: FileId) -> Vec<(String, String)> {
    let header =
        isf_header::find(&sources.text(file)).and_then(|json| isf_header::Header::read(sources, file, json).ok());
    let images = header.iter().flat_map(isf_header::Header::imported);
    images.filter_map(|(input, path)| Some((input.into(), path?.into()))).collect()
}

/// The clause that gives a texture mips, if the program can reach them.
fn mips(text: &Text) -> &'static str {
    let levels = ["textureLod", "texture2DLod", "texture2DLodEXT", "textureGrad", "texture2DGradEXT"];
    if levels.iter().any(|function| text.mentions(function)) { "; mips" } else { "" }
}

/// An input as a texture, in which an image keeps its own pixels.
fn input(text: &Text, port: &str) -> Source {
    Source::Input(port.into(), format!("original{}", mips(text)))
}

/// Makes each sampler an input of the same name.
fn inputs(text: &Text, program: &Program, sampler: Sampler, flipped: bool) -> Vec<Picture> {
    program.samplers.iter().map(|name| Picture { source: input(text, name), sampler, flipped }).collect()
}
