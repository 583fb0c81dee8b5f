//! Writes a program as one function of a WGSL node, with its own copy of the program's items.

use std::fmt::Write;

use obelia_nodes::wgsl::{Item, tokens};

use super::{
    lower::Global,
    modernise::compiled_name,
    picture::{self, Binding, Picture},
    program::Program,
};
use crate::shader::Flaw;

/// The length of a vertex's `extra`.
const SLOTS: usize = 8;

pub(super) struct Pass<'a> {
    pub name: String,
    /// ISF's `PASSINDEX`.
    pub number: usize,
    pub program: &'a Program,
    /// One for each of the program's samplers, which a vertex program shares.
    pub pictures: Vec<Picture>,
    /// Runs at the canvas's corners.
    pub vertex: Option<&'a Program>,
    pub gives: Gives<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gives<'a> {
    Picture,
    /// It paints a shape, if one is wired.
    Paint,
    Coordinate,
    /// The two halves of a mesh, with the varyings that they share.
    Vertex(&'a [String]),
    Fragment(&'a [String]),
}

impl<'a> Pass<'a> {
    pub fn new(name: &str, program: &'a Program, pictures: Vec<Picture>) -> Self {
        Self { name: name.into(), number: 0, program, pictures, vertex: None, gives: Gives::Picture }
    }

    pub fn write(&self, out: &mut String) -> Result<(), Flaw> {
        let bindings: Vec<_> = self.pictures.iter().enumerate().map(|(at, picture)| picture.bindings(at)).collect();
        let fragment =
            Instance { program: self.program, prefix: format!("{}p_", self.name), pass: self, bindings: &bindings };
        let vertex = self.vertex.map(|program| Instance { program, prefix: format!("{}v_", self.name), ..fragment });
        let (place, mut body) = match self.gives {
            Gives::Vertex(_) | Gives::Fragment(_) => {
                let place =
                    "    let pixel = vertex.position.xy;\n    let uv = from_canvas(pixel / canvas.pixels, canvas);\n";
                ("vertex: Vertex,", place.into())
            }
            _ => ("uv: vec2f,\n    pixel: Pixel,", String::new()),
        };
        let mut parameters: Vec<String> = [place, "canvas: Canvas,", "info: Info,"].map(String::from).into();
        parameters.extend(bindings.iter().flatten().map(Binding::declaration));
        for instance in [&fragment].into_iter().chain(&vertex) {
            instance.write_items(out);
            instance.write_setup(&mut parameters, &mut body)?;
        }
        if let Some(vertex) = &vertex {
            write_corners(vertex, &fragment, &mut body);
        }
        let [result, discarded] = ["obelia_result", "obelia_discarded"].map(|name| fragment.place(name));
        let (mut returns, mut ending) = ("vec4f", format!("return select({result}, vec4f(), {discarded});"));
        match self.gives {
            Gives::Picture => {}
            Gives::Coordinate => (returns, ending) = ("vec2f", format!("return {result}.xy;")),
            Gives::Paint => {
                parameters.push("within: Shape, // around in: A shape to paint. `uv` then spans its box.".into());
                fragment.set("obelia_shape", "vec3f(within.uv, within.distance)", &mut body);
            }
            Gives::Vertex(varyings) => {
                fragment.set("obelia_texcoord", "vertex.texcoord", &mut body);
                fragment.set("obelia_gl_VertexID", "i32(vertex.index)", &mut body);
                let [position, size] = ["obelia_gl_Position", "obelia_gl_PointSize"].map(|name| fragment.place(name));
                (returns, ending) = ("Vertex", format!("var moved = vertex;\n    moved.position = {position};\n"));
                for Slot { variable, index, lanes, .. } in fragment.slots(varyings)? {
                    let floats = if lanes == 1 { "f32".into() } else { format!("vec{lanes}f") };
                    let _ = writeln!(
                        ending,
                        "    moved.extra[{index}] = vec4f({floats}({variable}){});",
                        ", 0.0".repeat(4 - lanes)
                    );
                }
                let _ = write!(ending, "    moved.size = {size};\n    return moved;");
            }
            Gives::Fragment(varyings) => {
                fragment.set("obelia_gl_PointCoord", "vertex.point", &mut body);
                for Slot { variable, index, lanes, whole } in fragment.slots(varyings)? {
                    let value = format!("vertex.extra[{index}].{}", &"xyzw"[..lanes]);
                    let _ = writeln!(
                        body,
                        "    {variable} = {};",
                        whole.map_or(value.clone(), |to| format!("{to}(round({value}))"))
                    );
                }
            }
        }
        let mut seen = std::collections::HashSet::new();
        parameters.retain(|parameter| seen.insert(parameter.split(':').next().map(String::from)));
        let (parameters, call) = (parameters.join("\n    "), fragment.call());
        let _ =
            writeln!(out, "fn {}(\n    {parameters}\n) -> {returns} {{\n{body}    {call}\n    {ending}\n}}", self.name);
        Ok(())
    }
}

/// The place of a varying, or of one element of it, in a vertex's `extra`.
struct Slot {
    variable: String,
    index: usize,
    lanes: usize,
    /// Its type, if that holds no fractions.
    whole: Option<String>,
}

/// Does a rasteriser's work for one pixel, which keeps the pass a plain function of its coordinate.
fn write_corners(vertex: &Instance, fragment: &Instance, body: &mut String) {
    let shared = |name: &&String| vertex.program.varyings.contains(name);
    let names = fragment.program.varyings.iter().filter(shared).map(String::as_str).chain(["obelia_corner_uv"]);
    let varyings: Vec<(&str, &Global)> =
        names.filter_map(|name| Some((name, fragment.program.global(name)?))).collect();
    for corner in 0..4 {
        vertex.set("obelia_corner", &format!("vec2f({}, {})", corner & 1, corner >> 1), body);
        let _ =
            writeln!(body, "    {}\n    let corner{corner} = {};", vertex.call(), vertex.place("obelia_gl_Position"));
        for (index, (name, _)) in varyings.iter().enumerate() {
            let _ = writeln!(body, "    let varying{index}_at{corner} = {};", vertex.place(name));
        }
    }
    let clip = "(to_canvas(uv, canvas) - 0.5) * vec2f(2.0, -2.0)";
    let _ = writeln!(body, "    let weights = quad_weights(array(corner0, corner1, corner2, corner3), {clip});");
    let _ = writeln!(body, "    if all(weights == vec4f()) {{ return vec4f(); }}");
    for (index, (name, global)) in varyings.iter().enumerate() {
        for element in global.subscripts() {
            let at = |corner| format!("varying{index}_at{corner}{element}");
            // Relative to one corner, so that a value that all four share arrives exactly.
            let terms = (1..4).map(|corner| format!(" + ({} - {}) * weights[{corner}]", at(corner), at(0)));
            let blends = global.ty.scalar_kind() == Some(naga::ScalarKind::Float);
            let terms: String = terms.filter(|_| blends).collect();
            let _ = writeln!(body, "    {}{element} = {}{terms};", fragment.place(name), at(0));
        }
    }
}

/// A program's items under names that start with `prefix`.
struct Instance<'a> {
    program: &'a Program,
    prefix: String,
    pass: &'a Pass<'a>,
    /// Of each of the pass's pictures.
    bindings: &'a [Vec<Binding>],
}

impl Instance<'_> {
    fn place(&self, name: &str) -> String {
        format!("{}{}", self.prefix, self.program.global(name).map_or(name, |global| &global.name))
    }

    fn set(&self, name: &str, value: &str, body: &mut String) {
        if self.program.global(name).is_some() {
            let _ = writeln!(body, "    {} = {value};", self.place(name));
        }
    }

    fn slots(&self, varyings: &[String]) -> Result<Vec<Slot>, Flaw> {
        let mut slots = vec![];
        for (name, global) in varyings.iter().filter_map(|name| Some((name, self.program.global(name)?))) {
            let refuse = || {
                Flaw::new(
                    self.program.entry,
                    format!("`{name}` can't be handed on: a mesh has room for {SLOTS} numbers or vectors"),
                )
            };
            let lanes = global.ty.vector_size_and_scalar().ok_or_else(refuse)?.0.map_or(1, |size| size as usize);
            let whole =
                (global.ty.scalar_kind() != Some(naga::ScalarKind::Float)).then(|| global.type_name()).flatten();
            for element in global.subscripts() {
                let index = Some(slots.len()).filter(|&index| index < SLOTS).ok_or_else(refuse)?;
                slots.push(Slot { variable: self.place(name) + &element, index, lanes, whole: whole.clone() });
            }
        }
        Ok(slots)
    }

    fn call(&self) -> String {
        let main = self.program.lowered.functions.get("main").map_or("main", |name| name);
        let pictures = self.bindings.iter().flatten().map(|binding| binding.name.as_str());
        let pictures = pictures.filter(|_| self.readers().iter().any(|reader| reader == main));
        format!("{}{main}({});", self.prefix, pictures.collect::<Vec<_>>().join(", "))
    }

    /// The functions that lead to a picture. WGSL can't keep a texture in a variable, so each is handed them all.
    fn readers(&self) -> Vec<String> {
        let unit = &self.program.lowered.unit;
        let mut readers: Vec<String> = vec![];
        for item in unit.items.iter().filter(|item| item.is_function) {
            let calls_one = unit.mentions(item).any(|name| readers.iter().any(|reader| reader == name));
            if calls_one || item.name.starts_with("obelia_picture_") {
                readers.push(item.name.clone());
            }
        }
        readers
    }

    fn write_setup(&self, parameters: &mut Vec<String>, body: &mut String) -> Result<(), Flaw> {
        let number = self.pass.number.to_string();
        let known = [
            ("obelia_uv", "uv"),
            ("obelia_pixel", "pixel"),
            ("obelia_size", "canvas.pixels"),
            ("obelia_mouse", "info.mouse"),
            ("obelia_time", "info.time"),
            ("obelia_delta", "info.delta"),
            ("obelia_frame", "info.frame"),
            ("obelia_pressed", "info.pressed"),
            ("obelia_pointed", "info.pointed"),
            ("obelia_pass", &number),
        ];
        known.iter().for_each(|(name, value)| self.set(name, value, body));
        if self.program.global("iMouse").is_some() {
            parameters.push("mouse_pixels: MousePixels,".into());
            self.set("obelia_mouse_pixels", "mouse_pixels", body);
        }
        for input in &self.program.inputs {
            let Some(global) = self.program.global(&input.variable) else { continue };
            for parameter in input.parameters(global)? {
                let _ =
                    writeln!(body, "    {}{} = {};", self.place(&input.variable), parameter.subscript, parameter.value);
                parameters.push(parameter.declaration);
            }
        }
        Ok(())
    }

    fn write_items(&self, out: &mut String) {
        let unit = &self.program.lowered.unit;
        let mut count = 0..;
        let named =
            |bindings: &Vec<Binding>| count.by_ref().take(bindings.len()).map(|n| format!("_picture{n}")).collect();
        let pictures: Vec<(&Picture, Vec<String>)> =
            self.pass.pictures.iter().zip(self.bindings.iter().map(named)).collect();
        let names = || pictures.iter().flat_map(|(_, names)| names);
        let types = self.bindings.iter().flatten().map(|binding| binding.type_name);
        let declared: String = names().zip(types).map(|(name, kind)| format!("{name}: {kind}, ")).collect();
        let handed: String = names().map(|name| format!("{name}, ")).collect();
        let readers = self.readers();
        for item in &unit.items {
            let head = format!("fn {}{}(", self.prefix, item.name);
            if let Some(rest) = picture::reader(&item.name, &pictures) {
                out.extend([&head, &declared, &rest].map(String::as_str));
                continue;
            }
            let mut text = String::new();
            unit.write_item(item, |name| unit.item(name).map(|_| format!("{}{name}", self.prefix)), &mut text);
            if let Some(call) = self.library_call(item, &text) {
                text = call;
            }
            if readers.contains(&item.name) {
                for reader in &readers {
                    let call = format!(" {}{reader}(", self.prefix);
                    text = text.replace(
                        &call,
                        &[&call, if *reader == item.name { &declared } else { &handed }.as_str()].concat(),
                    );
                }
            }
            out.push_str(&text);
        }
    }

    /// The stub `text` with a call into the library for its body.
    fn library_call(&self, item: &Item, text: &str) -> Option<String> {
        let functions = &self.program.lowered.functions;
        let name = self.program.borrowed.iter().find(|name| functions.get(&compiled_name(name)) == Some(&item.name))?;
        let (signature, _) = text.split_once('{')?;
        let words: Vec<_> = tokens(signature).collect();
        let arguments: Vec<_> = words.windows(2).filter(|pair| pair[1].text == ":").map(|pair| pair[0].text).collect();
        Some(format!("{signature}{{ return {name}({}); }}\n", arguments.join(", ")))
    }
}
