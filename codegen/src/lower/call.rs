//! One output of one node, at one coordinate.

use obelia_graph::{BYPASS, MAIN_INPUT, Tap, Wire};
use obelia_nodes::{Param as ShaderParam, Program, Shader};
use obelia_signal::{
    Behaviour,
    expr::{Expr, Function, Term, Variable},
};

use super::{Coordinate, Halt, Lanes, Lowerer};
use crate::{
    Param, PlanError,
    ir::{Layout, Math, Op, Value},
};

/// A 32-bit float holds an hour to a quarter of a millisecond.
const SHADER_TIME_PERIOD: f64 = 3600.0;
/// And whole numbers up to here.
const SHADER_FRAME_PERIOD: f64 = (1 << 24) as f64;

const SHADER_BEAT_PERIOD: f64 = 1024.0;

const POINTER: [Variable; 4] = [Variable::MouseX, Variable::MouseY, Variable::MousePressed, Variable::MouseSeen];

impl Lowerer<'_> {
    pub(super) fn compute(&mut self, tap: Tap, at: Coordinate) -> Result<Lanes, Halt> {
        let scene = self.scene;
        match &scene.definitions[tap.node].program {
            Program::Shader(shader) => self.shade(tap, shader, at),
            Program::Signal(Behaviour::Formula(text)) => {
                self.formula(tap.node, &text(&scene.wiring.nodes[tap.node]), at)
            }
            Program::Signal(Behaviour::Node(_)) | Program::Marker => Ok(self.constants(&[0.0; 4])),
        }
    }

    fn shade(&mut self, tap: Tap, shader: &Shader, at: Coordinate) -> Result<Lanes, Halt> {
        let wired = &self.scene.wiring.nodes[tap.node];
        let main = wired.node_type.input_index(MAIN_INPUT);
        let (result, layout) = self.call(tap.node, 0, at, self.canvas)?;
        let mut lanes = match &layout {
            Layout::Parts(_, members) if shader.returns.is_struct => {
                let start: usize = members[..tap.port].iter().map(|(_, member)| member.lanes()).sum();
                result[start..start + members[tap.port].1.lanes()].to_vec()
            }
            _ => result,
        };
        let warps = shader.returns.warps && tap.port == 0;
        if !warps && wired.wires[tap.port] == Wire::Picture {
            lanes = self.as_picture(&lanes);
        }
        // A node that has never been bypassed doesn't pay for the switch.
        let bypass = wired.node_type.input_index(BYPASS).filter(|&bypass| wired.is_set(bypass));
        if let (Some(bypass), Some(main), 0) = (bypass, main, tap.port) {
            let unchanged = if warps { at.to_vec() } else { self.input(tap.node, main, at)? };
            let on = self.input(tap.node, bypass, at)?[0];
            for (lane, unchanged) in lanes.iter_mut().zip(unchanged) {
                *lane = self.graph.math(Math::Select, [*lane, unchanged, on]);
            }
        }
        match main {
            Some(main) if warps => self.input(tap.node, main, [lanes[0], lanes[1], at[2]]),
            _ => Ok(lanes),
        }
    }

    /// Calls one of a node's functions, which draws a picture of `pixels`.
    pub(super) fn call(
        &mut self,
        node: usize,
        stage: usize,
        at: Coordinate,
        pixels: [Value; 2],
    ) -> Result<(Lanes, Layout), Halt> {
        let definition = &self.scene.definitions[node];
        let shader = definition.shader().expect("only shaders have stages");
        let stage = &shader.stages[stage];
        let id = self.graph.declare(definition, &stage.function).ok_or_else(|| {
            let message =
                shader.module().err().map_or(format!("`{}` can't be called", stage.function), ToString::to_string);
            Halt::Failed(PlanError::Node { node: self.scene.wiring.nodes[node].id.clone(), message })
        })?;
        let function = self.graph.function(id).clone();

        // Every input is asked for before giving up, so that one retry is enough.
        let mut operands = vec![];
        for (param, layout) in stage.params.iter().zip(&function.params) {
            let lanes = match param {
                ShaderParam::Coordinate => Ok(at.to_vec()),
                ShaderParam::Pixel => Ok(self.in_pixels(node, at, pixels)),
                ShaderParam::Canvas => Ok([self.extent(node), pixels].concat()),
                ShaderParam::Info => Ok(self.info()),
                ShaderParam::MousePixels => Ok(self.mouse_pixels(pixels)),
                ShaderParam::IsStraight(input) => Ok(self.constants(&[f32::from(self.is_straight(node, *input))])),
                ShaderParam::Vertex => Ok(vec![self.graph.add(Op::Argument(3), &[])]),
                ShaderParam::Input(input) => self.input(node, *input, at),
                ShaderParam::Texture(texture) => Ok(vec![self.texture(node, texture)]),
            };
            operands.push(lanes.map(|lanes| lanes[..layout.lanes()].to_vec()));
        }
        for &(_, input, wire) in &shader.callables {
            let mut argument = [0, 1, 2].map(|axis| self.graph.add(Op::Argument(axis), &[]));
            if wire != Wire::Solid {
                argument[2] = self.graph.constant(0.0);
            }
            operands.push(self.input(node, input, argument));
        }
        let operands = operands.into_iter().collect::<Result<Vec<_>, _>>()?.concat();

        self.graph.current_node = Some(node);
        let call = self.graph.add(Op::Call(id), &operands);
        let lanes = self.graph.lanes(call, function.result.lanes());
        self.graph.current_node = None;
        Ok((lanes, function.result.clone()))
    }

    /// Here it is worked out once a frame, where a shader would do so for each pixel.
    fn mouse_pixels(&mut self, pixels: [Value; 2]) -> Lanes {
        let [right, down, pressed, seen] = POINTER.map(|variable| self.variable(variable));
        let graph = &mut self.graph;
        let one = graph.constant(1.0);
        let up = graph.math(Math::Sub, [one, down]);
        let mut product = |left, right| graph.math(Math::Mul, [left, right]);
        let [x, y] = [product(right, pixels[0]), product(up, pixels[1])].map(|place| product(place, seen));
        let [z, w] = [x, y].map(|place| product(place, pressed));
        vec![x, y, z, graph.math_with(Math::Mul, w, -1.0)]
    }

    /// The members of the library's `Info`.
    fn info(&mut self) -> Lanes {
        let mut wrapped = |variable, period| {
            let arguments = [Term::Variable(variable), Term::Number(period)].map(Expr::from);
            self.param(Param::Expr(Expr::applying(Function::Remainder, arguments)))
        };
        let mut lanes = vec![
            wrapped(Variable::Time, SHADER_TIME_PERIOD),
            wrapped(Variable::Frame, SHADER_FRAME_PERIOD),
            wrapped(Variable::Beat, SHADER_BEAT_PERIOD),
        ];
        lanes.push(self.graph.constant(self.scene.patch.rate.recip() as f32));
        lanes.extend(self.canvas);
        lanes.extend(POINTER.map(|variable| self.variable(variable)));
        lanes
    }
}
