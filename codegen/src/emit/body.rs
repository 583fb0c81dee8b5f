//! Writes the values of one function as WGSL statements.

use std::fmt::Write;

use naga::ScalarKind;
use obelia_graph::Wire;
use obelia_nodes::{signature_of, wgsl::tokens};
use rustc_hash::FxHashMap;

use super::Emitter;
use crate::{
    alarm,
    ir::{Function, Layout, Math, Op, Value},
};

/// A value that is used once is written where it is used, up to this length.
const MAX_NESTED: usize = 60;

/// The text of a value and the kind that it has there.
type Written = FxHashMap<Value, (String, ScalarKind)>;

/// A function so far.
#[derive(Default)]
pub(super) struct Text {
    pub code: String,
    pub written: Written,
    names: usize,
    /// That of the last comment.
    node: Option<usize>,
}

impl Text {
    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names - 1)
    }
}

impl Emitter<'_> {
    pub(super) fn routine(&mut self, name: &str, wire: Wire, result: &[Value]) -> String {
        let (coordinate, result_type) = signature_of(wire);
        self.linker.use_library(result_type);
        let (float, pair) = (Layout::Scalar(ScalarKind::Float), Layout::Vector(2, ScalarKind::Float));
        let members = |parts: &[&Layout]| parts.iter().map(|&part| (String::new(), part.clone())).collect();
        let layout = match wire {
            Wire::Shape => Layout::Parts(result_type.into(), members(&[&float, &pair, &float])),
            Wire::Solid => Layout::Parts(result_type.into(), members(&[&float])),
            Wire::Picture | Wire::Signal => Layout::Vector(4, ScalarKind::Float),
        };
        self.function(&format!("fn {name}(at: {coordinate}) -> {result_type}"), &layout, result)
    }

    pub(super) fn function(&mut self, signature: &str, layout: &Layout, result: &[Value]) -> String {
        self.completed(Text::default(), signature, layout, result)
    }

    pub(super) fn completed(
        &mut self,
        mut function: Text,
        signature: &str,
        layout: &Layout,
        result: &[Value],
    ) -> String {
        self.statements(&mut function, result, "    ");
        let result = compose(layout, &mut result.iter(), &function.written, &mut str::to_owned);
        format!("\n{signature} {{\n{}    return {result};\n}}\n", function.code)
    }

    /// Writes what `results` need and the function doesn't hold yet.
    pub(super) fn statements(&mut self, function: &mut Text, results: &[Value], indent: &str) {
        let graph = self.graph;
        let is_leaf = |value: Value| graph.is_uniform(value) || function.written.contains_key(&value);
        let mut body = graph.reach(results, |value| if is_leaf(value) { &[] } else { graph.direct_operands(value) });
        body.retain(|value| !function.written.contains_key(value));
        let mut uses = FxHashMap::<Value, usize>::default();
        for &user in &body {
            // A branch may use its inputs any number of times.
            let times = 1 + usize::from(matches!(graph.op(user), Op::Unless0 { .. }));
            graph.direct_operands(user).iter().for_each(|&used| *uses.entry(used).or_default() += times);
        }
        results.iter().for_each(|&result| *uses.entry(result).or_default() += 1);

        for value in body {
            if let Op::Unless0 { inputs } = graph.op(value) {
                self.branch(function, value, &graph.operands(value)[inputs + 1..], indent);
                continue;
            }
            let (mut expression, kind) = self.expression(value, &function.written);
            let names_itself = graph.is_uniform(value)
                || matches!(graph.op(value), Op::Pixel(_) | Op::Argument(_) | Op::Texture { .. } | Op::Lane(_));
            let is_small_step = matches!(graph.op(value), Op::Math(_)) && expression.len() <= MAX_NESTED;
            if !(names_itself || is_small_step && uses[&value] == 1) {
                if let Some(node) = graph.node(value).filter(|&node| function.node.replace(node) != Some(node)) {
                    let name = self.scene.wiring.nodes[node].id.as_str().escape_debug();
                    let _ = writeln!(function.code, "{indent}// {name}");
                }
                let name = function.new_name();
                let mut statement = format!("let {name} = {expression};");
                if let (Op::Call(called), Some(node)) = (graph.op(value), graph.node(value))
                    && graph.function(called).shader().may_run_dry
                {
                    alarm::FUNCTIONS.iter().for_each(|name| self.linker.use_library(name));
                    statement = alarm::watched(&statement, &self.scene.wiring.nodes[node].id, self.adapter);
                }
                let _ = writeln!(function.code, "{indent}{statement}");
                expression = name;
            }
            function.written.insert(value, (expression, kind));
        }
    }

    /// Each result goes into a variable named for the branch and its lane.
    fn branch(&mut self, function: &mut Text, value: Value, results: &[Value], indent: &str) {
        let (name, outer) = (function.new_name(), function.written.clone());
        for lane in 0..results.len() {
            let _ = writeln!(function.code, "{indent}var {name}_{lane} = 0.0f;");
        }
        let factor = converted(&outer[&self.graph.operands(value)[0]], ScalarKind::Bool);
        let _ = writeln!(function.code, "{indent}if {factor} {{");
        self.statements(function, results, &format!("{indent}    "));
        for (lane, result) in results.iter().enumerate() {
            let _ = writeln!(function.code, "{indent}    {name}_{lane} = {};", function.written[result].0);
        }
        let _ = writeln!(function.code, "{indent}}}");
        function.written = outer;
        function.written.insert(value, (name, ScalarKind::Float));
    }

    fn expression(&mut self, value: Value, written: &Written) -> (String, ScalarKind) {
        let graph = self.graph;
        let operands = graph.operands(value);
        let number = |at: usize| converted(&written[&operands[at]], ScalarKind::Float);
        let text = match graph.op(value) {
            // WGSL has no literal for NaN or infinity.
            Op::Const(bits) if f32::from_bits(bits).is_finite() => format!("{:?}f", f32::from_bits(bits)),
            _ if graph.is_uniform(value) => self.uniform(value),
            Op::Pixel(axis) => ["pixel.x", "pixel.y"][axis].into(),
            Op::Argument(axis) => ["at.x", "at.y", "at.z", "vertex"][axis].into(),
            Op::Texture { buffer, delay } => format!("texture{}", self.textures.insert_full((buffer, delay)).0),
            Op::Math(math) if math.gives_truth() => return (filled(math.wgsl(), operands, written), ScalarKind::Bool),
            Op::Math(math) => {
                if math == Math::Atan2 {
                    self.linker.use_library("quick_atan2");
                }
                filled(math.wgsl(), operands, written)
            }
            Op::Formula(function) => {
                let template = function.wgsl().unwrap_or_default();
                tokens(template).for_each(|token| self.linker.use_library(token.text));
                filled(template, operands, written)
            }
            Op::Call(function) => self.call(graph.function(function), operands, written),
            Op::Sample(sampler) => {
                self.linker.use_library(&sampler.to_string());
                format!(
                    "textureSampleLevel({}, {sampler}, vec2f({}, {}), {})",
                    number(0),
                    number(1),
                    number(2),
                    number(3)
                )
            }
            Op::Load => format!("textureLoad({}, vec2i(vec2f({}, {})), 0)", number(0), number(1), number(2)),
            Op::Dimensions => format!("vec2f(textureDimensions({}))", number(0)),
            Op::Lane(lane) => {
                let (selector, kind) = match graph.op(operands[0]) {
                    Op::Call(function) => graph.function(function).result.select(lane),
                    Op::Unless0 { .. } => (format!("_{lane}"), ScalarKind::Float),
                    _ => Layout::Vector(4, ScalarKind::Float).select(lane),
                };
                return (format!("{}{selector}", written[&operands[0]].0), kind);
            }
            op @ (Op::Const(_) | Op::Param(_) | Op::CutCoordinate { .. } | Op::CutRead | Op::Unless0 { .. }) => {
                unreachable!("{op:?} is not an expression")
            }
        };
        (text, ScalarKind::Float)
    }

    fn call(&mut self, function: &Function, operands: &[Value], written: &Written) -> String {
        let (direct, routines) = operands.split_at(function.param_lanes());
        if !routines.is_empty() && !self.linker.has_copy(function, routines) {
            let mut rest = routines;
            for (name, _, wire) in &function.shader().callables {
                let result;
                (result, rest) = rest.split_at(if *wire == Wire::Solid { 1 } else { 4 });
                self.routines.push((self.linker.name(function, routines, name), *wire, result.to_vec()));
            }
        }
        let mut name = |name: &str| self.linker.name(function, routines, name);
        let mut lanes = direct.iter();
        let arguments: Vec<_> =
            function.params.iter().map(|param| compose(param, &mut lanes, written, &mut name)).collect();
        format!("{}({})", name(&function.name), arguments.join(", "))
    }
}

fn filled(template: &str, operands: &[Value], written: &Written) -> String {
    let mut text = String::with_capacity(MAX_NESTED);
    let mut characters = template.chars();
    while let Some(character) = characters.next() {
        let kind = match character {
            '$' => ScalarKind::Float,
            '?' => ScalarKind::Bool,
            _ => {
                text.push(character);
                continue;
            }
        };
        let at = characters.next().and_then(|digit| digit.to_digit(10)).unwrap_or(0);
        text += &converted(&written[&operands[at as usize]], kind);
    }
    text
}

fn converted((text, kind): &(String, ScalarKind), wanted: ScalarKind) -> String {
    match wanted {
        _ if *kind == wanted => text.clone(),
        _ => format!("{}({text})", scalar_name(wanted)),
    }
}

pub(super) fn scalar_name(kind: ScalarKind) -> &'static str {
    match kind {
        ScalarKind::Sint => "i32",
        ScalarKind::Uint => "u32",
        ScalarKind::Bool => "bool",
        _ => "f32",
    }
}

/// Builds a WGSL value out of the next lanes. `type_name` says what a struct is called in this shader.
fn compose(
    layout: &Layout,
    lanes: &mut std::slice::Iter<Value>,
    written: &Written,
    type_name: &mut dyn FnMut(&str) -> String,
) -> String {
    match layout {
        Layout::Texture => compose(&Layout::Scalar(ScalarKind::Float), lanes, written, type_name),
        Layout::Scalar(kind) => lanes.next().map(|lane| converted(&written[lane], *kind)).unwrap_or_default(),
        Layout::Vector(size, kind) => {
            let parts: Vec<_> = lanes.take(*size).map(|lane| converted(&written[lane], *kind)).collect();
            let constructor = if *kind == ScalarKind::Float { "f".into() } else { format!("<{}>", scalar_name(*kind)) };
            swizzle(&parts).unwrap_or_else(|| format!("vec{size}{constructor}({})", parts.join(", ")))
        }
        Layout::Parts(constructor, parts) => {
            let parts: Vec<_> = parts.iter().map(|(_, part)| compose(part, lanes, written, type_name)).collect();
            format!("{}({})", type_name(constructor), parts.join(", "))
        }
    }
}

/// `v3.xy` for `v3.x` and `v3.y`.
fn swizzle(parts: &[String]) -> Option<String> {
    let (vector, _) =
        parts[0].rsplit_once('.').filter(|(vector, _)| vector[1..].bytes().all(|b| b.is_ascii_digit()))?;
    let lane =
        |part: &String| Some(part.strip_prefix(vector)?.strip_prefix('.').filter(|l| "xyzw".contains(l))?.to_owned());
    let lanes: String = parts.iter().map(lane).collect::<Option<_>>()?;
    vector.starts_with('v').then(|| format!("{vector}.{lanes}"))
}
