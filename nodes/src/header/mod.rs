//! Reads a node's ports and help out of its WGSL.

mod clauses;
mod fields;
mod input;
mod mesh;

use std::{ops::Range, sync::OnceLock};

use obelia_graph::{Carries, Family, InputKind, InputSpec, MAIN_INPUT, NodeType, Takes, Wire};

use self::{clauses::Clauses, fields::Field};
use crate::{
    MeshParam, Origin, Param, Returns, Setting, Shader, ShaderError, Stage, TextureParam, TextureSource, wgsl::Unit,
};

/// The function that is the node, where a file has several and doesn't end with it.
const ENTRY: &str = "shade";

pub(crate) fn read(text: &str, family: Family, origin: Origin) -> Result<(NodeType, Shader), ShaderError> {
    let unit = Unit::new(text.into());
    let main = unit.item(ENTRY).or(unit.items.iter().rfind(|item| item.is_function));
    let main = main.ok_or_else(|| ShaderError::at(0..0, format!("there is no function; start with `fn {ENTRY}(`")))?;
    let mut reader = Reader {
        unit: &unit,
        node_type: described(text, port_name(&main.name), family)?,
        functions: vec![main.name.clone()],
        callables: vec![],
        blanks: vec![],
        outline: None,
    };
    let returns = reader.outputs(fields::result(&unit, main)?)?;
    let mut stages = vec![];
    while let Some(function) = reader.functions.get(stages.len()).cloned() {
        let fields = unit.item(&function).map(|item| fields::of(&unit, item)).transpose()?.unwrap_or_default();
        let params = fields.iter().filter_map(|field| reader.param(field).transpose()).collect::<Result<_, _>>()?;
        stages.push(Stage { function, params });
    }
    let Reader { mut node_type, callables, blanks, outline, .. } = reader;
    mesh::check(&stages, &mut node_type).map_err(|message| ShaderError::at(main.range.clone(), message))?;
    let spans_canvas = main.name == ENTRY || text.lines().any(|line| line.trim_end() == "//! space: stretch");
    let unit = Unit::new(prepared(text, &blanks, &node_type));
    Ok((
        node_type.completed(),
        Shader {
            unit,
            source: text.into(),
            stages,
            returns,
            callables,
            origin,
            spans_canvas,
            outline,
            may_run_dry: false,
            module: OnceLock::new(),
        },
    ))
}

/// A name that WGSL reserves is written with a trailing underscore.
fn port_name(name: &str) -> &str {
    name.strip_suffix('_').unwrap_or(name)
}

fn described(text: &str, name: &str, family: Family) -> Result<NodeType, ShaderError> {
    let mut node_type = NodeType::new(name, family, "");
    let mut help = vec![];
    for line in text.lines().filter_map(|line| line.strip_prefix("//!")).map(str::trim) {
        match line.split_once(": ") {
            Some(("also", words)) => node_type.synonyms.extend(words.split(',').map(|word| word.trim().into())),
            Some(("space", "stretch")) => {}
            Some(("family", name)) => {
                let start = text.find(line).unwrap_or(0);
                let unknown = |_| ShaderError::at(start..start + line.len(), format!("unknown family `{name}`"));
                node_type.family = name.parse().map_err(unknown)?;
            }
            _ => help.push(line),
        }
    }
    node_type.help = help.join(" ");
    Ok(node_type)
}

fn prepared(text: &str, blanks: &[Range<usize>], node_type: &NodeType) -> String {
    let mut text = text.to_owned();
    for blank in blanks {
        let spaces: String = text[blank.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(blank.clone(), &spaces);
    }
    for input in &node_type.inputs {
        let InputKind::Choice { options, .. } = &input.kind else { continue };
        for (index, option) in options.iter().enumerate() {
            let name = format!("{}_{option}", input.name).to_uppercase().replace(|c: char| !c.is_alphanumeric(), "_");
            text += &format!("\nconst {name} = {index}u;");
        }
    }
    text
}

struct Reader<'a> {
    unit: &'a Unit,
    node_type: NodeType,
    /// Of the stages found so far.
    functions: Vec<String>,
    callables: Vec<(String, usize, Wire)>,
    /// The parameters that become functions.
    blanks: Vec<Range<usize>>,
    outline: Option<(usize, usize)>,
}

impl Reader<'_> {
    fn outputs(&mut self, result: Field) -> Result<Returns, ShaderError> {
        let members = self.unit.item(&result.type_name).map(|item| fields::of(self.unit, item)).transpose()?;
        let is_struct = members.is_some();
        if result.type_name == "Vertex" {
            return Err(result.error("a node can't give a `Vertex`"));
        }
        let fields = members.unwrap_or(vec![result]);
        let warps =
            fields.first().is_some_and(|first| first.type_name == "vec2f" && (!is_struct || first.name == "uv"));
        if warps {
            self.input(InputSpec::new(MAIN_INPUT, InputKind::PictureOrShape, "What to move."));
        }
        for (index, field) in fields.iter().enumerate() {
            let (name, carries) = match field.type_name.as_str() {
                _ if warps && index == 0 => ("out", Carries::PictureOrShape),
                "f32" | "vec2f" | "vec3f" | "vec4f" => (field.name, Carries::Always(Wire::Picture)),
                "Shape" => (field.name, Carries::Always(Wire::Shape)),
                "Solid" => (field.name, Carries::Always(Wire::Solid)),
                other => return Err(field.error(format!("a node can't give `{other}`; give `vec4f` for a picture"))),
            };
            let node_type = self.node_type.clone();
            self.node_type = node_type.output(port_name(name), carries, field.comment);
        }
        Ok(Returns { is_struct, warps })
    }

    /// The index of the input of that name, which the first mention defines.
    fn input(&mut self, spec: InputSpec) -> usize {
        self.node_type.input_index(&spec.name).unwrap_or_else(|| {
            self.node_type.inputs.push(spec);
            self.node_type.inputs.len() - 1
        })
    }

    /// `None` for an input that the code calls.
    fn param(&mut self, field: &Field) -> Result<Option<Param>, ShaderError> {
        let clauses = Clauses::read(field)?;
        if self.unit.item(&field.type_name).is_some() {
            let name = &field.type_name;
            return Err(field.error(format!(
                "a parameter can't be of the file's own type `{name}`; the library's types need no declaration"
            )));
        }
        let (kind, wire) = match (field.name, field.type_name.as_str()) {
            ("uv", "vec2f") | ("xyz", "vec3f") => return Ok(Some(Param::Coordinate)),
            (_, "Pixel") => return Ok(Some(Param::Pixel)),
            (_, "Canvas") => return Ok(Some(Param::Canvas)),
            (_, "Info") => return Ok(Some(Param::Info)),
            (_, "MousePixels") => return Ok(Some(Param::MousePixels)),
            (_, "IsStraight") => {
                let input = clauses.get("from").and_then(|input| self.node_type.input_index(port_name(input)));
                return Ok(Some(Param::IsStraight(input.ok_or_else(|| clauses.unreadable("from"))?)));
            }
            (_, "Vertex") => return Ok(Some(Param::Vertex)),
            (_, "Texture") => return self.texture(field, &clauses).map(|texture| Some(Param::Texture(texture))),
            (_, "PictureAt") => (input::picture(&clauses)?, Wire::Picture),
            (_, "ShapeAt") => (InputKind::Shape, Wire::Shape),
            (_, "SolidAt") => (InputKind::Solid, Wire::Solid),
            _ => {
                let index = match self.node_type.input_index(port_name(field.name)) {
                    Some(index) if input::fits(field, &self.node_type.inputs[index].kind) => index,
                    Some(_) => return Err(field.error(format!("`{}` is already an input of another type", field.name))),
                    None => self.input(input::spec(field, &clauses)?),
                };
                if let Some(around) = clauses.get("around") {
                    let around = self.node_type.input_index(around).filter(|_| field.type_name == "Shape");
                    self.outline = Some((index, around.ok_or_else(|| clauses.unreadable("around"))?));
                }
                return Ok(Some(Param::Input(index)));
            }
        };
        let index = self.input(InputSpec::new(port_name(field.name), kind, clauses.help));
        if self.callables.iter().all(|(name, ..)| name != field.name) {
            self.callables.push((field.name.into(), index, wire));
        }
        self.blanks.push(field.range.clone());
        Ok(None)
    }

    /// The index of the stage that this function is, if the file has it.
    fn stage(&mut self, name: &str) -> Option<usize> {
        self.unit.item(name).filter(|item| item.is_function)?;
        Some(self.functions.iter().position(|function| function == name).unwrap_or_else(|| {
            self.functions.push(name.into());
            self.functions.len() - 1
        }))
    }

    fn mesh(&mut self, clauses: &Clauses) -> Result<Option<MeshParam>, ShaderError> {
        let Some(function) = clauses.get("mesh") else { return Ok(None) };
        let gives_vertex = |item| fields::result(self.unit, item).is_ok_and(|result| result.type_name == "Vertex");
        let vertex = self.unit.item(function).filter(|item| gives_vertex(item)).and_then(|_| self.stage(function));
        Ok(Some(MeshParam {
            vertex: vertex.ok_or_else(|| clauses.unreadable("mesh"))?,
            count: clauses.setting("count", 4)?,
            topology: clauses.setting("topology", Default::default())?,
            blend: clauses.setting("blend", Default::default())?,
        }))
    }

    fn texture(&mut self, field: &Field, clauses: &Clauses) -> Result<TextureParam, ShaderError> {
        let delay = clauses.setting("delay", 0)?;
        let from = clauses.get("from").unwrap_or(field.name);
        // The `image` node is no pass of its own for reading `from image`.
        let is_namesake = from == self.functions[0] && from.parse::<crate::Outside>().is_ok();
        let source = if let Some(stage) = self.stage(from).filter(|_| !is_namesake) {
            let result = self.unit.item(from).map(|pass| fields::result(self.unit, pass)).transpose()?;
            if let Some(result) =
                result.filter(|result| !["f32", "vec2f", "vec3f", "vec4f"].contains(&&*result.type_name))
            {
                return Err(result.error(format!("a pass can't give `{}`; give `vec4f`", result.type_name)));
            }
            TextureSource::Stage(stage)
        } else if clauses.get("from") == Some("output") {
            TextureSource::Output
        } else if let Some(outside) = clauses.parsed("from")? {
            TextureSource::Outside(outside)
        } else {
            let mut spec = InputSpec::new(port_name(field.name), InputKind::Picture, clauses.help);
            if !matches!(delay, Setting::Fixed(0)) {
                spec.takes = Takes::Delayed;
            }
            TextureSource::Input(self.input(spec))
        };
        Ok(TextureParam {
            source,
            delay,
            depth: clauses.setting("depth", crate::Depth::Half)?,
            size: clauses.parsed("size")?,
            mesh: self.mesh(clauses)?,
            repeat: clauses.setting("repeat", 1)?,
            mips: clauses.get("mips").is_some(),
            original: clauses.get("original").map(|words| match words {
                "straight" => crate::Alpha::Straight,
                _ => crate::Alpha::Premultiplied,
            }),
        })
    }
}
