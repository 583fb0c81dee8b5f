//! Translates GLSL into the WGSL node format.
//!
//! A dialect reads its text (`preprocess`), frames it with a `main` of its own and compiles it (`program`):
//! glslang gives SPIR-V, and naga turns that into WGSL functions over private variables (`lower`). Each
//! `pass` then wraps a program in a function that sets those variables from the node's inputs.

mod compiler;
mod condition;
mod dialects;
mod input;
mod lex;
mod library;
mod lower;
mod macros;
mod mend;
mod messages;
mod modernise;
mod outline;
mod pass;
mod picture;
mod preprocess;
mod program;
mod switches;

pub use self::compiler::host_compiler;
pub(crate) use self::{
    dialects::{compile, imported_images, is_export},
    lex::{is_name, words_outside_strings},
};
use self::{input::one_line, pass::Pass, program::untranslatable};
use crate::shader::{self, Compiled, Dialect, Flaw};

const SUPPORT: &str = include_str!("support.wgsl");

/// Who made a shader, and on what terms.
#[derive(Default)]
struct Credit {
    /// The node's help.
    summary: String,
    notice: String,
}

impl Credit {
    /// The comments at the top of a file.
    fn heading(text: &str) -> Self {
        let code = lex::code_start(text);
        let lines = text[..code].lines().map(|line| line.trim().trim_matches(['/', '*', '!']).trim());
        let lines: Vec<_> = lines.filter(|line| line.chars().any(char::is_alphanumeric)).collect();
        Self { summary: lines.join(" ").chars().take(400).collect(), notice: lines.join("\n") }
    }
}

/// The last pass is the node's own function.
fn node(dialect: Dialect, credit: &Credit, passes: &[Pass]) -> Result<Compiled, Vec<Flaw>> {
    node_ending(dialect, credit, passes, "")
}

/// The node's own function is the last of the passes and the WGSL in `ending`.
fn node_ending(dialect: Dialect, credit: &Credit, passes: &[Pass], ending: &str) -> Result<Compiled, Vec<Flaw>> {
    let summary = Some(one_line(&credit.summary)).filter(|summary| !summary.is_empty());
    let mut text = format!("//! {dialect} shader{}\n", summary.map_or(".".into(), |summary| format!(": {summary}")));
    text.extend(credit.notice.lines().map(|line| format!("// {}\n", one_line(line))));
    if dialect != Dialect::Function {
        // That spares each pixel the way back from the patch's space.
        text += "//! space: stretch\n";
    }
    text += SUPPORT;
    passes.iter().try_for_each(|pass| pass.write(&mut text))?;
    text += ending;
    let definition = shader::define(&text).map_err(|error| {
        let at = error.span.and_then(|span| text.get(span)).unwrap_or("");
        let mut inputs = passes.iter().flat_map(|pass| &pass.program.inputs);
        match inputs.find(|input| at.starts_with(&format!("{}_:", input.port))) {
            Some(input) => {
                Flaw::new(input.span, error.message.replace(&format!("{}_`", input.port), &format!("{}`", input.port)))
            }
            None => untranslatable(passes.last().and_then(|pass| pass.program.entry), &error.message),
        }
    })?;
    Ok(Compiled { definition, dialect, reads_color: true })
}
