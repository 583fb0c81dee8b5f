//! The textures that a patch needs, each declared once however many nodes read it.

use obelia_graph::{Feed, MAIN_INPUT, Tap};
use obelia_nodes::{Alpha, Depth, Outside, Param as ShaderParam, Setting, TextureParam, TextureSource};

use super::{Coordinate, Halt, Lanes, Lowerer};
use crate::{
    Content, Format, Param,
    ir::{Math, Op, Value},
    program::Buffer,
    usage::output_tap,
};

const MAX_DELAY: u32 = 64;
const MAX_REPEAT: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Drawing {
    Picture(Tap),
    /// An input that no picture is wired to.
    Flat {
        node: usize,
        input: usize,
    },
    Stage {
        node: usize,
        stage: usize,
    },
    /// A stage that colours the vertices which another moves.
    Mesh {
        node: usize,
        stage: usize,
        vertex: usize,
    },
    Cut(Tap),
    Nothing,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum BufferKey {
    Drawn(Drawing, Format, [Value; 2]),
    Given(Content),
}

impl Lowerer<'_> {
    /// Declares the textures of all nodes in use, so that whatever is stored anyway can be read instead of redone.
    pub(super) fn declare_textures(&mut self, used: &[bool]) {
        for (node, definition) in self.scene.definitions.iter().enumerate().filter(|(node, _)| used[*node]) {
            for param in definition.shader().iter().flat_map(|shader| &shader.stages).flat_map(|stage| &stage.params) {
                if let ShaderParam::Texture(texture) = param {
                    self.texture(node, texture);
                }
            }
        }
    }

    pub(super) fn output_buffer(&mut self, root: Option<Tap>) -> usize {
        let drawing = root.map_or(self.output_drawing(), Drawing::Picture);
        // The editor measures colours beyond 0..1 on the pictures of nodes.
        let format = if self.options.borrows_history { Format::Rgba16Float } else { Format::Rgba8Unorm };
        self.stored(drawing).unwrap_or_else(|| self.drawn(drawing, format, self.canvas))
    }

    fn output_drawing(&self) -> Drawing {
        let wiring = &self.scene.wiring;
        let input = wiring.output.and_then(|node| Some((node, wiring.nodes[node].node_type.input_index(MAIN_INPUT)?)));
        input.map_or(Drawing::Nothing, |(node, input)| self.input_drawing(node, input))
    }

    fn input_drawing(&self, node: usize, input: usize) -> Drawing {
        match &self.scene.wiring.nodes[node].feeds[input] {
            feed @ Feed::Wire(tap) if self.scene.wiring.varies_per_pixel(feed) => Drawing::Picture(*tap),
            _ if self.scene.wiring.nodes[node].is_set(input) => Drawing::Flat { node, input },
            _ => Drawing::Nothing,
        }
    }

    /// A float texture of the canvas's size that holds the drawing.
    fn stored(&self, drawing: Drawing) -> Option<usize> {
        self.buffer_indices.get(&BufferKey::Drawn(drawing, Format::Rgba16Float, self.canvas)).copied()
    }

    pub(super) fn texture(&mut self, node: usize, texture: &TextureParam) -> Value {
        let wired = &self.scene.wiring.nodes[node];
        let owner = (wired.id.clone(), texture.source);
        // Only a delay that the node's file fixes may be none, since only then is a loop through it refused.
        let least_delay = u32::from(!matches!(texture.delay, Setting::Fixed(0)));
        if self.lent[node] && least_delay > 0 {
            return self.given(Content::Borrowed(owner));
        }
        let drawing = match texture.source {
            TextureSource::Input(input) => {
                match texture.original.and_then(|alpha| self.scene.original(node, input, alpha)) {
                    Some((source, kind)) => {
                        return self.given(Content::Outside { node: self.scene.wiring.nodes[source].id.clone(), kind });
                    }
                    None => self.input_drawing(node, input),
                }
            }
            TextureSource::Stage(stage) => match &texture.mesh {
                Some(mesh) => Drawing::Mesh { node, stage, vertex: mesh.vertex },
                None => Drawing::Stage { node, stage },
            },
            TextureSource::Output => output_tap(self.scene).map_or(Drawing::Nothing, Drawing::Picture),
            TextureSource::Outside(kind) => return self.given(Content::Outside { node: wired.id.clone(), kind }),
        };
        if drawing == Drawing::Nothing {
            return self.given(Content::Blank);
        }
        let format = match texture.depth.resolve(wired) {
            Some(Depth::Byte) => Format::Rgba8Unorm,
            Some(Depth::Float) if self.options.adapter.filters_floats && texture.mesh.is_none() => Format::Rgba32Float,
            _ => Format::Rgba16Float,
        };
        let size = texture.size.as_ref().and_then(|size| size.resolve(wired)).map_or(self.canvas, |size| {
            size.exprs.map(|expr| {
                let side = self.param(match size.inputs.is_empty() {
                    true => Param::Expr(expr),
                    false => Param::Formula { node: wired.id.clone(), inputs: size.inputs.clone(), expr },
                });
                let side = self.graph.math(Math::Floor, [side]);
                self.graph.math_with(Math::Max, side, 1.0)
            })
        });
        let delay = texture.delay.resolve(wired).unwrap_or(1).clamp(least_delay, MAX_DELAY);

        let index = self.drawn(drawing, format, size);
        let buffer = &mut self.buffers[index];
        if let Some(mesh) = &texture.mesh {
            (buffer.mesh, buffer.holds_color) = (Some(mesh.resolve(wired)), false);
        }
        buffer.mips |= texture.mips;
        buffer.history = buffer.history.max(delay);
        buffer.repeat = buffer.repeat.max(texture.repeat.resolve(wired).unwrap_or(1).min(MAX_REPEAT));
        if delay > 0 && !buffer.owners.contains(&owner) {
            buffer.owners.push(owner);
        }
        self.graph.add(Op::Texture { buffer: index, delay }, &[])
    }

    /// Whether an input's texture can be used as straight colours. An empty one can.
    pub(super) fn is_straight(&self, node: usize, input: usize) -> bool {
        self.input_drawing(node, input) == Drawing::Nothing
            || matches!(self.scene.original(node, input, Alpha::Straight), Some((_, Outside::StraightImage)))
    }

    fn given(&mut self, content: Content) -> Value {
        let buffer = *self.buffer_indices.entry(BufferKey::Given(content.clone())).or_insert_with(|| {
            self.buffers.push(Buffer { content, ..Buffer::new(String::new(), Format::Rgba16Float, self.canvas) });
            self.buffers.len() - 1
        });
        self.graph.add(Op::Texture { buffer, delay: 0 }, &[])
    }

    fn drawn(&mut self, drawing: Drawing, format: Format, size: [Value; 2]) -> usize {
        *self.buffer_indices.entry(BufferKey::Drawn(drawing, format, size)).or_insert_with(|| {
            let wiring = &self.scene.wiring;
            let label = match drawing {
                Drawing::Picture(tap) | Drawing::Cut(tap) => wiring.source(tap).to_string(),
                Drawing::Flat { node, .. } | Drawing::Stage { node, .. } | Drawing::Mesh { node, .. } => {
                    format!("a pass of {}", wiring.nodes[node].id)
                }
                Drawing::Nothing => "nothing".into(),
            };
            self.undrawn.push((self.buffers.len(), drawing));
            self.buffers.push(Buffer::new(label, format, size));
            self.buffers.len() - 1
        })
    }

    pub(super) fn draw(&mut self, buffer: usize, drawing: Drawing) -> Result<Lanes, Halt> {
        let node = match drawing {
            Drawing::Picture(Tap { node, .. }) | Drawing::Cut(Tap { node, .. }) => node,
            Drawing::Flat { node, .. } | Drawing::Stage { node, .. } | Drawing::Mesh { node, .. } => node,
            Drawing::Nothing => return Ok(self.constants(&[0.0; 4])),
        };
        let size = self.buffers[buffer].size;
        let at = self.pixel_coordinate(node, size);
        match drawing {
            Drawing::Picture(tap) => self.shown(tap, at),
            Drawing::Flat { node, input } => self.input(node, input, at),
            Drawing::Stage { node, stage } => {
                self.call(node, stage, at, size).map(|(lanes, _)| self.as_picture(&lanes))
            }
            Drawing::Mesh { node, stage, vertex } => {
                let (color, moved) = (self.call(node, stage, at, size)?.0, self.call(node, vertex, at, size)?.0);
                Ok([self.as_picture(&color), moved, size.into()].concat())
            }
            Drawing::Cut(tap) => {
                let [x, y] = [0, 1].map(|axis| self.graph.add(Op::CutCoordinate { buffer, axis }, &[]));
                self.compute(tap, [x, y, at[2]])
            }
            Drawing::Nothing => unreachable!("answered above"),
        }
    }

    pub(super) fn read_or_compute(&mut self, tap: Tap, at: Coordinate) -> Result<Lanes, Halt> {
        let (op, buffer, place) = if let Some(buffer) = self.stored(Drawing::Picture(tap))
            && let Some(pixel) = self.own_pixel(at, self.canvas)
        {
            (Op::Load, buffer, pixel)
        } else if self.cuts[tap.node] {
            let buffer = self.drawn(Drawing::Cut(tap), Format::Rgba16Float, self.canvas);
            self.buffers[buffer].cut = Some((self.scene.wiring.nodes[tap.node].id.clone(), self.extent(tap.node)));
            (Op::CutRead, buffer, [at[0], at[1]])
        } else {
            return self.compute(tap, at);
        };
        let texture = self.graph.add(Op::Texture { buffer, delay: 0 }, &[]);
        let read = self.graph.add(op, &[texture, place[0], place[1]]);
        Ok(self.graph.lanes(read, 4))
    }
}
