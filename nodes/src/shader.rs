//! A node written in WGSL: its functions, what their parameters mean, and its validated module.

use std::{error::Error, fmt::Write, ops::Range, sync::OnceLock};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use obelia_graph::{Wire, Wired};

use crate::{MeshParam, Size, library::LIBRARY, wgsl::Unit};

#[derive(Debug)]
pub struct Shader {
    /// The author's text with every offset kept, less the parameters that are called, plus a constant
    /// for each option of a choice.
    pub unit: Unit,
    /// The text that defines it, whole. Takes keep this for the user's nodes.
    pub source: Box<str>,
    /// The node's own function first, then those that draw its passes.
    pub stages: Vec<Stage>,
    pub returns: Returns,
    /// The inputs that it calls at coordinates of its choice: their names in the code, indices and wires.
    pub callables: Vec<(String, usize, Wire)>,
    pub origin: Origin,
    /// Its `uv` spans 0..1 both ways, whatever the patch's space.
    pub spans_canvas: bool,
    /// A shape input that, left unwired, takes the outline of whatever feeds another input. Both by index.
    pub outline: Option<(usize, usize)>,
    /// It has a loop that only its fuel is sure to end.
    pub may_run_dry: bool,
    pub(crate) module: OnceLock<Result<naga::Module, ShaderError>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    /// Runs exactly as written: the optimiser doesn't look inside.
    User,
}

#[derive(Debug)]
pub struct Stage {
    pub function: String,
    pub params: Vec<Param>,
}

#[derive(Clone, Debug)]
pub enum Param {
    Coordinate,
    /// The same place, in pixels.
    Pixel,
    Canvas,
    Info,
    MousePixels,
    /// Of the texture of the input with this index.
    IsStraight(usize),
    /// Of a mesh.
    Vertex,
    /// The value of the input with this index, at the node's own coordinate.
    Input(usize),
    Texture(TextureParam),
}

/// What the node's function gives. A struct has one member for each output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Returns {
    pub is_struct: bool,
    /// The first result is the coordinate at which to read the main input.
    pub warps: bool,
}

#[derive(Clone, Debug)]
pub struct TextureParam {
    pub source: TextureSource,
    /// In steps.
    pub delay: Setting<u32>,
    pub depth: Setting<Depth>,
    /// In pixels. The canvas's size if absent.
    pub size: Option<Size>,
    /// How many times a step its pass is drawn.
    pub repeat: Setting<u32>,
    pub mips: bool,
    /// An image or video that is wired straight in comes as it is, not laid over the canvas.
    pub original: Option<Alpha>,
    pub mesh: Option<MeshParam>,
}

/// How an original image holds its colours. A video's are always premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alpha {
    Premultiplied,
    Straight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureSource {
    /// The picture at the input with this index.
    Input(usize),
    /// What the stage with this index draws.
    Stage(usize),
    /// The patch's output.
    Output,
    Outside(Outside),
}

/// A texture that the engine fills, going by the node's other inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Outside {
    Image,
    /// The same file, for the nodes that read it as [`Alpha::Straight`].
    #[strum(disabled)]
    StraightImage,
    Video,
    Text,
    Lut,
    Spectrum,
    Waveform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
pub enum Depth {
    #[strum(serialize = "8-bit")]
    Byte,
    #[strum(serialize = "float")]
    Half,
    #[strum(serialize = "float32")]
    Float,
}

/// Fixed in the node's file, or taken from one of its constant inputs.
#[derive(Clone, Debug)]
pub enum Setting<T> {
    Fixed(T),
    /// A number is multiplied by `factor`.
    Input {
        name: Box<str>,
        factor: f64,
    },
}

impl<T: Copy + std::str::FromStr> Setting<T> {
    /// `None` if the input holds something that the setting can't be.
    pub fn resolve(&self, wired: &Wired) -> Option<T> {
        match self {
            Self::Fixed(value) => Some(*value),
            Self::Input { name, factor } => match wired.value(wired.node_type.input_index(name)?).as_number() {
                Some(number) => (number * factor).round().to_string().parse().ok(),
                None => wired.text(name).parse().ok(),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct ShaderError {
    pub message: String,
    /// Bytes of the author's text.
    pub span: Option<Range<usize>>,
}

impl ShaderError {
    pub(crate) fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: Some(span) }
    }
}

impl Shader {
    /// The node alone, with the library items it uses and a blank function for each input that it calls.
    /// Built on first use, because parsing the whole catalog would slow every start.
    pub fn module(&self) -> Result<&naga::Module, &ShaderError> {
        self.module.get_or_init(|| self.compile()).as_ref()
    }

    /// Whether the name means one of the node's own items or inputs, which win over the library's.
    pub fn owns(&self, name: &str) -> bool {
        self.unit.item(name).is_some() || self.callables.iter().any(|(callable, ..)| callable == name)
    }

    fn compile(&self) -> Result<naga::Module, ShaderError> {
        let mut text = self.unit.text.clone();
        let mut mentioned: Vec<_> = self.unit.items.iter().flat_map(|item| self.unit.mentions(item)).collect();
        for (name, _, wire) in &self.callables {
            let (coordinate, result) = signature_of(*wire);
            mentioned.push(result);
            let _ = writeln!(text, "\nfn {name}(at: {coordinate}) -> {result} {{ return {result}(); }}");
        }
        mentioned.retain(|name| !self.owns(name));
        for index in LIBRARY.reachable(mentioned) {
            let step_aside =
                |name: &str| (self.owns(name) && LIBRARY.item(name).is_some()).then(|| format!("library_{name}"));
            LIBRARY.write_item(&LIBRARY.items[index], step_aside, &mut text);
        }
        validated(&text).map_err(|error| ShaderError {
            span: error.span.filter(|span| span.end <= self.unit.text.len()),
            message: error.message,
        })
    }
}

/// The types of the coordinate and the result of a function that stands for a wire.
pub fn signature_of(wire: Wire) -> (&'static str, &'static str) {
    match wire {
        Wire::Signal | Wire::Picture => ("vec2f", "vec4f"),
        Wire::Shape => ("vec2f", "Shape"),
        Wire::Solid => ("vec3f", "Solid"),
    }
}

/// Parses and validates WGSL, as is done to every shader before a driver sees it.
pub fn validated(text: &str) -> Result<naga::Module, ShaderError> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| ShaderError {
        message: error.message().into(),
        span: error.labels().find_map(|(span, _)| span.to_range()),
    })?;
    let capabilities = Capabilities::default() | Capabilities::IMMEDIATES;
    match Validator::new(ValidationFlags::all(), capabilities).validate(&module) {
        Ok(_) => Ok(module),
        Err(error) => {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let span = error.spans().filter_map(|(span, _)| span.to_range()).min_by_key(|span| span.len());
            Err(ShaderError { message: causes.last().map(ToString::to_string).unwrap_or_default(), span })
        }
    }
}
