//! What the engine needs to draw a patch.

use obelia_graph::NodeId;
use obelia_nodes::Outside;
use obelia_signal::{Controls, Moment, expr::Expr};

use crate::{Slot, Stage, Tape};

/// Bindings of group 0. The library's samplers lie between the first two.
pub const UNIFORM_BINDING: u32 = 0;
pub const STORAGE_BINDING: u32 = 7;
pub const ALARM_BINDING: u32 = 8;
pub const TEXTURE_BINDINGS: u32 = 9;

#[derive(Debug)]
pub struct Plan {
    /// The tape's inputs.
    pub params: Vec<Param>,
    pub tape: Tape,
    pub targets: Vec<Target>,
    /// In the order of drawing.
    pub passes: Vec<Pass>,
    /// The target that holds the picture.
    pub output: usize,
    /// 0 in a frame that this plan would draw slowly or not finely enough; the live plan then draws it.
    pub guard: Slot,
    /// The nodes that are drawn into textures to keep the shaders within the size budget.
    pub cuts: Vec<NodeId>,
}

/// A number that the engine supplies for each frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Param {
    Input {
        node: NodeId,
        input: String,
        lane: usize,
    },
    Expr(Expr),
    /// An expression whose locals are these inputs of a node.
    Formula {
        node: NodeId,
        inputs: Vec<String>,
        expr: Expr,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub content: Content,
    pub format: Format,
    pub size: [Slot; 2],
    pub mips: bool,
    /// How many earlier pictures it keeps.
    pub history: u32,
    /// Who reads its history. That outlives an edit as long as one of them does.
    pub owners: Vec<Owner>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    Drawn,
    /// Transparent, for a texture parameter with nothing wired.
    Blank,
    /// History that the playing patch keeps.
    Borrowed(Owner),
    Outside {
        node: NodeId,
        kind: Outside,
    },
}

/// A node's texture parameter.
pub type Owner = (NodeId, obelia_nodes::TextureSource);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Rgba8Unorm,
    Rgba16Float,
    Rgba32Float,
    Rg32Float,
    R32Float,
}

#[derive(Debug)]
pub struct Pass {
    /// For people: what it draws.
    pub label: String,
    pub wgsl: String,
    pub stage: Stage,
    /// Absent if it covers its target.
    pub mesh: Option<obelia_nodes::Mesh>,
    pub target: usize,
    /// The part of the target that it draws, from the top left.
    pub area: [Slot; 2],
    /// The members of its uniform struct.
    pub uniforms: Vec<Slot>,
    /// Whether those come with the draw call instead of in a buffer.
    pub immediate: bool,
    /// Its textures, bound from [`TEXTURE_BINDINGS`] on.
    pub reads: Vec<Read>,
    pub repeat: u32,
    /// It has loops that may run out of fuel, and then sets the buffer at [`ALARM_BINDING`].
    pub has_alarm: bool,
    pub has_user_code: bool,
    /// It reads no texture that changes by itself, so it needs drawing only when one of its inputs has changed.
    pub still: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Read {
    pub target: usize,
    /// 0 for the target's newest picture at the time of drawing, 1 for the one before.
    pub back: u32,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlanError {
    #[error("node `{0}` would be copied thousands of times, and a 3D solid can't be kept in a texture")]
    TooManyCopies(NodeId),
    #[error("node `{node}`: {message}")]
    Node { node: NodeId, message: String },
}

impl Param {
    /// Where an input is among the controls' values, until their next load.
    pub fn slot(&self, controls: &Controls) -> Option<usize> {
        let Self::Input { node, input, lane } = self else { return None };
        controls.input_slots(node.as_str(), input)?.nth(*lane)
    }

    /// `None` for an input whose node has gone. `stack` is scratch space.
    pub fn read(
        &self,
        slot: Option<usize>,
        controls: &Controls,
        values: &[f64],
        moment: &Moment,
        stack: &mut Vec<f64>,
    ) -> Option<f32> {
        match self {
            Self::Input { .. } => Some(values[slot?] as f32),
            Self::Expr(expr) => Some(expr.evaluate(moment, |_| 0.0, stack) as f32),
            Self::Formula { node, inputs, expr } => {
                let input = |local: usize| controls.input_slots(node.as_str(), &inputs[local])?.next();
                let is_there = (0..inputs.len()).all(|local| input(local).is_some());
                is_there
                    .then(|| expr.evaluate(moment, |local| input(local).map_or(0.0, |slot| values[slot]), stack) as f32)
            }
        }
    }
}

impl Plan {
    /// The shaders of all passes, for people to read.
    pub fn listing(&self) -> String {
        let titled = |(pass, number): (&Pass, usize)| {
            format!("// Pass {number} of {}: {}\n{}\n", self.passes.len(), pass.label.escape_debug(), pass.wgsl)
        };
        self.passes.iter().zip(1..).map(titled).collect()
    }

    pub fn has_alarm(&self) -> bool {
        self.passes.iter().any(|pass| pass.has_alarm)
    }

    /// Whether a frame depends on the steps before it.
    pub fn has_state(&self) -> bool {
        self.targets.iter().any(|target| target.history > 0)
    }
}

impl Format {
    pub fn is_32_bit(self) -> bool {
        matches!(self, Self::Rgba32Float | Self::Rg32Float | Self::R32Float)
    }
}
