//! A shader file as a patch of one node.

use std::{fmt, path::Path};

use obelia_graph::{Code, InputKind, MAIN_INPUT, Node, NodeType, Patch, Takes};
use obelia_media::file::read_regular;

use super::{Compiled, Language, MAX_BYTES};

/// The name of that node.
pub const NODE: &str = "shader";

/// What a node is, by how many pictures it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Generator,
    Filter,
    Combiner,
}

impl Language {
    const EXTENSIONS: [&str; 6] = ["wgsl", "glsl", "frag", "fs", "vert", "isf"];

    pub fn node(self, code: Code) -> Node {
        Node { code: Some(code), ..Node::new(if self == Self::Wgsl { "wgsl" } else { "glsl" }) }
    }

    pub(crate) fn patch(self, code: Code) -> Patch {
        let mut patch = Patch::default();
        let shader = patch.add(NODE, self.node(code));
        patch.add("out", Node::new(obelia_graph::OUTPUT).with(MAIN_INPUT, &shader));
        patch
    }

    /// Of a dropped file. Only JSON is looked into, since it may be a Shadertoy export.
    pub fn of_path(path: &Path) -> Option<Self> {
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let bytes = is_json.then(|| read_regular(path, MAX_BYTES).ok()).flatten();
        Self::of_file(path, &String::from_utf8_lossy(&bytes.unwrap_or_default()))
    }

    /// By extension, and by its look where that doesn't tell. `None` if it is no shader.
    pub fn of_file(path: &Path, text: &str) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = text.trim_start_matches('\u{feff}');
        let is_json = text.trim_start().starts_with(['{', '[']);
        match extension.as_str() {
            "wgsl" => Some(Self::Wgsl),
            "js" => None,
            known if Self::EXTENSIONS.contains(&known) => Some(Self::Glsl),
            _ if is_json => crate::glsl::is_export(text).then_some(Self::Glsl),
            "json" => None,
            _ => Self::of_code(text),
        }
    }

    fn of_code(text: &str) -> Option<Self> {
        let words = crate::glsl::words_outside_strings(&text[..text.floor_char_boundary(MAX_BYTES as usize)]);
        let defines = |first: &[&str]| {
            words.windows(3).any(|words| first.contains(&&*words[0]) && &*words[1] != "(" && &*words[2] == "(")
        };
        if defines(&["fn"]) {
            Some(Self::Wgsl)
        } else {
            let golfs = words.windows(2).any(|words| &*words[0] == "define" && &*words[1] == "mainImage");
            (golfs || defines(&["void", "float", "vec2", "vec3", "vec4"])).then_some(Self::Glsl)
        }
    }
}

impl Compiled {
    /// Whether it has a loop that only its fuel is sure to end.
    pub fn may_run_dry(&self) -> bool {
        self.definition.shader().is_some_and(|shader| shader.may_run_dry)
    }

    /// A colour counts as a picture if it is the main input and the code reads it.
    pub fn role(&self) -> Role {
        let is_picture = |input: &&obelia_graph::InputSpec| match input.kind {
            InputKind::Picture | InputKind::PictureOrShape => true,
            InputKind::Color { .. } => input.name == MAIN_INPUT && input.takes == Takes::PerPixel && self.reads_color,
            _ => false,
        };
        match self.definition.node_type.inputs.iter().filter(is_picture).count() {
            0 => Role::Generator,
            1 => Role::Filter,
            _ => Role::Combiner,
        }
    }
}

/// A node type's inputs, one to a line.
pub struct InputList<'a>(pub &'a NodeType);

impl fmt::Display for InputList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list =
            |numbers: &[f64]| numbers.iter().map(|&number| (number as f32).to_string()).collect::<Vec<_>>().join(",");
        for input in self.0.inputs.iter().filter(|input| input.name != obelia_graph::BYPASS) {
            write!(f, "\n  input {}: ", input.name)?;
            match &input.kind {
                InputKind::Number { default, .. } | InputKind::Speed { default, .. } => write!(f, "number = {default}"),
                InputKind::Integer { default, .. } => write!(f, "integer = {default}"),
                InputKind::Toggle { default } => write!(f, "toggle = {default}"),
                InputKind::Vector { default, .. } => write!(f, "{} numbers = {}", default.len(), list(default)),
                InputKind::Color { default } => write!(f, "colour or picture = {}", list(default)),
                InputKind::Choice { options, default } => write!(f, "{} = {}", options.join(" | "), options[*default]),
                _ => f.write_str(input.wants().trim_start_matches("a ")),
            }?;
            input
                .kind
                .range()
                .iter()
                .try_for_each(|range| write!(f, " in {}..{}", range.min as f32, range.max as f32))?;
        }
        Ok(())
    }
}
