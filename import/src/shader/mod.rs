//! The user's own shaders as nodes. GLSL is translated into the WGSL node format, so both languages end in
//! the same [`Definition`].

mod counting;
mod diagnostic;
mod file;
mod fuel;
mod imported;
mod knowledge;
mod limits;
mod sources;
mod statements;

use std::{collections::HashMap, path::Path, sync::Arc, thread};

use obelia_graph::{Code, Node, NodeId, Patch};
use obelia_nodes::{Catalog, Definition, ShaderError};

pub use self::{
    diagnostic::Diagnostic,
    file::{InputList, NODE, Role},
    imported::wire_imported,
    sources::MAX_BYTES,
};
pub(crate) use self::{
    imported::wire_all_imported,
    limits::check_passes,
    sources::{FileId, Flaw, Includes, Sources, Span},
};
pub use crate::glsl::host_compiler;
use crate::{Stamp, glsl, wgsl};

/// What messages call the text in a node.
pub const INLINE: &str = "code";
/// The compilers recurse over the nesting of the code. Pages that they don't touch cost nothing.
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Wgsl,
    Glsl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Dialect {
    #[strum(to_string = "WGSL")]
    Wgsl,
    Shadertoy,
    #[strum(to_string = "ISF")]
    Isf,
    #[strum(to_string = "plain GLSL")]
    Plain,
    #[strum(to_string = "GLSL material")]
    Material,
    #[strum(to_string = "GLSL function")]
    Function,
    #[strum(to_string = "GLSL mesh")]
    Raw,
    #[strum(to_string = "WGSL particles")]
    Particles,
}

#[derive(Clone)]
pub struct Compiled {
    pub definition: Arc<Definition>,
    pub dialect: Dialect,
    /// False for a material that never looks at its `color`.
    pub(crate) reads_color: bool,
}

#[derive(Clone)]
pub struct Compilation {
    pub outcome: Result<Compiled, Vec<Diagnostic>>,
    /// The files that were read or looked for, the node's own first.
    pub files: Vec<Stamp>,
    /// Of all that was read.
    pub(crate) bytes: usize,
    is_from_file: bool,
}

impl Language {
    pub fn of_node(node: &Node) -> Option<Self> {
        Self::of_type(&node.type_name)
    }

    pub fn of_type(type_name: &str) -> Option<Self> {
        match type_name {
            "wgsl" | "particles" => Some(Self::Wgsl),
            "glsl" | "raw" => Some(Self::Glsl),
            _ => None,
        }
    }
}

impl Compilation {
    /// For a fault that has no place in the text.
    pub fn failed(why: &str) -> Self {
        Self { outcome: Err(vec![]), files: vec![], bytes: 0, is_from_file: false }.refused(why)
    }

    pub fn refused(self, why: &str) -> Self {
        let own_file = self.files.first().filter(|_| self.is_from_file).map(|file| file.path.display().to_string());
        Self { outcome: Err(vec![Diagnostic::unplaced(own_file.unwrap_or(INLINE.into()), why)]), ..self }
    }

    pub fn mistakes(&self) -> &[Diagnostic] {
        self.outcome.as_ref().err().map_or(&[], Vec::as_slice)
    }
}

/// Slow enough to keep off any thread that draws. Paths start from `folder`.
pub fn compile(language: Language, code: &Code, folder: &Path) -> Compilation {
    let compilation = compile_from(language, |sources| sources.open(code, folder));
    Compilation { is_from_file: matches!(code, Code::File(_)), ..compilation }
}

/// The WGSL that a shader once ran as, which may be much longer than an author's text.
pub fn compile_again(wgsl: &str) -> Compilation {
    compile_from(Language::Wgsl, |sources| Ok(sources.add(INLINE, wgsl, Path::new(""))))
}

fn compile_from(language: Language, read: impl FnOnce(&mut Sources) -> Result<FileId, Flaw> + Send) -> Compilation {
    let mut sources = Sources::default();
    let work = || {
        let file = read(&mut sources)?;
        match language {
            _ if sources.text(file).trim().is_empty() => Err(Flaw::new(None, "the shader is empty").into()),
            Language::Wgsl => wgsl::compile(&mut sources, file),
            Language::Glsl => glsl::compile(&mut sources, file),
        }
    };
    let finished = thread::scope(|scope| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()?.join().ok()
    });
    let outcome = finished.unwrap_or_else(|| Err(Flaw::new(None, "the compiler gave up on this shader").into()));
    let outcome = outcome.map_err(|flaws| flaws.iter().map(|flaw| sources.diagnose(flaw)).collect());
    Compilation { outcome, bytes: sources.bytes(), files: sources.into_stamps(), is_from_file: false }
}

/// Compiles the code of every node that has some, and defines what is sound.
pub fn define_all(patch: &Patch, folder: &Path, catalog: &mut Catalog) -> Vec<(NodeId, Compilation)> {
    let mut known = HashMap::new();
    let define = |(id, node): (NodeId, &Arc<Node>)| {
        let (language, code) = (Language::of_node(node)?, node.code.clone()?);
        let compilation = known.entry((language, code.clone())).or_insert_with(|| compile(language, &code, folder));
        if let Ok(compiled) = &compilation.outcome {
            catalog.define(&node.type_name, code, compiled.definition.clone());
        }
        Some((id, compilation.clone()))
    };
    patch.all_nodes().into_iter().filter_map(define).collect()
}

/// Reads a node's WGSL and makes it safe to hand to a driver.
pub(crate) fn define(text: &str) -> Result<Arc<Definition>, ShaderError> {
    limits::check_text(text)?;
    let definition = Definition::from_wgsl(text)?;
    let passes = definition.shader().map_or(0, |shader| shader.stages.len());
    check_passes(passes).map_err(|flaw| ShaderError { message: flaw.message, span: None })?;
    let Some((shader, Ok(module))) = definition.shader().map(|shader| (shader, shader.module())) else {
        return Ok(definition.into());
    };
    limits::check(module, text.len())?;
    match fuel::bounded(text, shader, module) {
        Some(bounded) => {
            let mut definition = Definition::from_wgsl(&bounded)?;
            if let obelia_nodes::Program::Shader(shader) = &mut definition.program {
                shader.may_run_dry = true;
                // A take defines it again from this.
                shader.source = text.into();
            }
            Ok(definition.into())
        }
        None => Ok(definition.into()),
    }
}
