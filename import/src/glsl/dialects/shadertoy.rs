//! Shadertoy's `mainImage`.

use obelia_nodes::library::Sampler;

use crate::{
    glsl::{
        Credit,
        lex::Token,
        node,
        outline::Storage,
        pass::Pass,
        picture::{Picture, Source},
        program::{Frame, Given, Program, Text},
    },
    shader::{Compiled, Dialect, FileId, Flaw, Sources},
};

pub(super) const GIVENS: [Given; 10] = [
    ("vec3", "iResolution", "obelia_size, 1"),
    ("float", "iTime", "obelia_time"),
    ("float", "iGlobalTime", "obelia_time"),
    ("float", "iTimeDelta", "obelia_delta"),
    ("float", "iFrameRate", "round(1.0 / obelia_delta)"),
    ("int", "iFrame", "obelia_frame"),
    ("vec4", "iMouse", "obelia_mouse_pixels"),
    // A frame doesn't depend on the day that it is drawn.
    ("vec4", "iDate", "0, 0, 0, obelia_time"),
    ("float", "iSampleRate", "44100"),
    ("float[4]", "iChannelTime", "obelia_time, obelia_time, obelia_time, obelia_time"),
];
pub(super) const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
const CHANNEL_SIZES: Given = (
    "vec3[4]",
    "iChannelResolution",
    "vec3(obelia_sides(iChannel0), 1), vec3(obelia_sides(iChannel1), 1),
     vec3(obelia_sides(iChannel2), 1), vec3(obelia_sides(iChannel3), 1)",
);

/// The shortest shaders make `mainImage` a macro.
const MACRO_ENTRY: &str = "#ifdef mainImage
    void obelia_image(out vec4 obelia_color, vec2 obelia_at) { mainImage(obelia_color, obelia_at); }
    #endif";

pub(super) fn read(sources: &mut Sources, files: &[FileId]) -> Result<Text, Flaw> {
    Text::read(sources, files, "#define HW_PERFORMANCE 1", MACRO_ENTRY)
}

pub(super) fn entry(text: &Text) -> Option<&Token> {
    text.function("obelia_image").or(text.function("mainImage")).map(|function| function.name)
}

pub(super) fn compile(sources: &Sources, text: &Text, credit: &Credit) -> Result<Compiled, Vec<Flaw>> {
    let program = program(sources, text, Target::Screen)?;
    let pictures = program.samplers.iter().map(|name| Picture::new(input(text, name), Sampler::LinearRepeat));
    node(Dialect::Shadertoy, credit, &[Pass::new("shadertoy_", &program, pictures.collect())])
}

/// Shadertoy's noise keeps a fourth random number in its alpha.
pub(super) fn input(text: &Text, port: &str) -> Source {
    Source::Data(port.into(), format!("original straight{}", super::mips(text)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    /// Clamps the colour and ignores its alpha.
    Screen,
    Buffer,
}

pub(super) fn program(sources: &Sources, text: &Text, target: Target) -> Result<Program, Vec<Flaw>> {
    let entry = entry(text);
    let mut main = format!("{}(obelia_result, gl_FragCoord.xy);", entry.map_or("mainImage", |name| &name.text));
    if target == Target::Screen {
        main += "obelia_result = vec4(clamp(obelia_result.rgb, 0.0, 1.0), 1);";
    }
    let uniforms = text.declared(Storage::Uniform);
    let is_undeclared = |channel: &&str| uniforms.iter().all(|(_, name)| name != channel);
    let is_used = |channel: &&str| text.mentions(channel) || text.mentions(CHANNEL_SIZES.1);
    let frame = Frame {
        givens: GIVENS.into_iter().chain([CHANNEL_SIZES]).collect(),
        samplers: CHANNELS.into_iter().filter(is_undeclared).filter(is_used).map(String::from).collect(),
        main,
        entry: entry.and_then(|name| name.span),
        ..Frame::default()
    };
    text.compile(sources, frame)
}
