//! What lies behind a program's samplers, and the WGSL that reads it.

use obelia_nodes::library::Sampler;

#[derive(Clone)]
pub(super) struct Picture {
    pub source: Source,
    pub sampler: Sampler,
    /// Whether the program counts rows from the bottom, as OpenGL does.
    pub flipped: bool,
}

#[derive(Clone)]
pub(super) enum Source {
    /// Transparent black.
    Nothing,
    /// An input that the program only reads at its own pixel, so that it needs no texture.
    Wire(String),
    /// An input, and further clauses for its texture.
    Input(String, String),
    /// The same, where an image's channels are four numbers that alpha has no hold on.
    Data(String, String),
    /// The clauses for the texture of one of the node's passes.
    Pass(String),
    Spectrum,
    Waveform,
    /// The spectrum in its first row, and the waveform in its second.
    Sound,
}

/// A parameter of a pass.
pub(super) struct Binding {
    pub name: String,
    pub type_name: &'static str,
    clauses: String,
}

impl Binding {
    pub fn declaration(&self) -> String {
        format!("{}: {}, // {}", self.name, self.type_name, self.clauses)
    }
}

/// WGSL expressions over `at`, `texel` and `level`.
struct Reading {
    sample: String,
    texel: String,
    size: String,
}

impl Picture {
    pub fn new(source: Source, sampler: Sampler) -> Self {
        Self { source, sampler, flipped: true }
    }

    /// `number` is its sampler's.
    pub fn bindings(&self, number: usize) -> Vec<Binding> {
        let binding = |name: String, type_name, clauses: &str| Binding { name, type_name, clauses: clauses.into() };
        let texture = |name, clauses: &str| binding(name, "Texture", clauses);
        let spectrum = || texture(format!("spectrum{number}"), "from spectrum");
        let waveform = || texture(format!("waveform{number}"), "from waveform");
        match &self.source {
            Source::Nothing => vec![],
            Source::Wire(port) => vec![binding(format!("{port}_"), "vec4f", "")],
            Source::Data(port, clauses) => vec![
                texture(format!("{port}_"), clauses),
                binding(format!("is_straight_{port}"), "IsStraight", &format!("from {port}_")),
            ],
            Source::Input(port, clauses) => vec![texture(format!("{port}_"), clauses)],
            Source::Pass(clauses) => vec![texture(format!("buffer{number}"), clauses)],
            Source::Spectrum => vec![spectrum()],
            Source::Waveform => vec![waveform()],
            Source::Sound => vec![spectrum(), waveform()],
        }
    }

    /// `names` are what its bindings are called where they are read.
    fn reading(&self, names: &[String]) -> Option<Reading> {
        let (name, last) = (names.first()?, names.last()?);
        let sound = |value: String, rows: u32| Reading {
            sample: format!("vec4f(vec3f({}), 1.0)", value.replace('@', "at")),
            texel: format!(
                "vec4f(vec3f({}), 1.0)",
                value.replace('@', &format!("((vec2f(texel) + 0.5) / vec2f(512.0, {rows}.0))"))
            ),
            size: format!("vec2i(512, {rows})"),
        };
        let (spectrum, waveform) = (format!("spectrum_at({name}, @.x)"), format!("waveform_at({last}, @.x)"));
        let (at, texel) = match self.flipped {
            true => ("vec2f(at.x, 1.0 - at.y)", format!("texel_from_bottom({name}, texel, level)")),
            false => ("at", format!("texel_from_top({name}, texel, level)")),
        };
        let sample = format!("textureSampleLevel({name}, {}, {at}, level)", self.sampler);
        let size = format!("vec2i(textureDimensions({name}, level))");
        Some(match self.source {
            Source::Nothing => return None,
            Source::Wire(_) => {
                Reading { sample: format!("straight_color({name})"), texel: "vec4f()".into(), size: "vec2i(1)".into() }
            }
            Source::Input(..) => {
                Reading { sample: format!("straight_color({sample})"), texel: format!("straight_color({texel})"), size }
            }
            Source::Data(..) => {
                let [sample, texel] = [sample, texel].map(|color| format!("straightened({color}, {last})"));
                Reading { sample, texel, size }
            }
            Source::Pass(_) => Reading { sample, texel, size },
            Source::Spectrum => sound(spectrum, 1),
            Source::Waveform => sound(waveform, 1),
            Source::Sound => sound(format!("select({spectrum}, {waveform}, @.y > 0.5)"), 2),
        })
    }
}

/// What follows the name and the pictures in the prelude's function `name`, if it is one that reads them.
pub(super) fn reader(name: &str, pictures: &[(&Picture, Vec<String>)]) -> Option<String> {
    let (signature, otherwise, pick): (_, _, fn(Reading) -> String) = match name {
        "obelia_picture_at" => ("at: vec2f, level: f32) -> vec4f", "vec4f()", |reading| reading.sample),
        "obelia_picture_texel" => ("texel: vec2i, level: i32) -> vec4f", "vec4f()", |reading| reading.texel),
        "obelia_picture_size" => ("level: i32) -> vec2i", "vec2i(1)", |reading| reading.size),
        _ => return None,
    };
    let cases = pictures.iter().enumerate().filter_map(|(number, (picture, names))| {
        Some(format!("    if picture == {number} {{ return {}; }}\n", pick(picture.reading(names)?)))
    });
    Some(format!("picture: i32, {signature} {{\n{}    return {otherwise};\n}}\n", cases.collect::<String>()))
}
