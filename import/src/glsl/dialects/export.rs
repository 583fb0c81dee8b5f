//! The JSON that Shadertoy exports: an image, up to four buffers, and code that they have in common.

use obelia_nodes::library::Sampler;
use serde::Deserialize;
use serde_json::Value;

use super::shadertoy::{self, CHANNELS, Target};
use crate::{
    glsl::{
        Credit, node,
        pass::Pass,
        picture::{Picture, Source},
        program::Text,
    },
    shader::{Compiled, Dialect, FileId, Flaw, Sources, check_passes},
};

#[derive(Deserialize)]
struct Export {
    #[serde(default)]
    info: Info,
    renderpass: Vec<Tab>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Info {
    name: String,
    username: String,
    description: String,
}

#[derive(Deserialize)]
struct Tab {
    code: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    inputs: Vec<Channel>,
    #[serde(default)]
    outputs: Vec<Channel>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Channel {
    id: Value,
    channel: usize,
    #[serde(rename = "type", alias = "ctype")]
    kind: String,
    sampler: Sampling,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sampling {
    filter: String,
    wrap: String,
    vflip: Value,
}

fn shader_in(json: &Value) -> &Value {
    ["/Shader", "/shaders/0", "/0"].iter().find_map(|path| json.pointer(path)).unwrap_or(json)
}

pub(crate) fn is_export(text: &str) -> bool {
    let json = text.contains("\"renderpass\"").then(|| serde_json::from_str(text).ok()).flatten();
    json.is_some_and(|json| shader_in(&json).get("renderpass").is_some())
}

pub(super) fn compile(sources: &mut Sources, file: FileId) -> Result<Compiled, Vec<Flaw>> {
    let whole = sources.text(file);
    let json: Value = serde_json::from_str(&whole).map_err(|error| sources.json_flaw(file, 0, &error))?;
    let Export { info, renderpass: tabs } = Export::deserialize(shader_in(&json))
        .map_err(|error| Flaw::new(None, format!("this is not a Shadertoy export: {error}")))?;
    let of_kind = |kind| tabs.iter().filter(move |tab| tab.kind == kind);
    let image = of_kind("image").next().ok_or_else(|| Flaw::new(None, "the export has no Image tab"))?;
    if of_kind("cubemap").next().is_some() {
        return Err(Flaw::new(None, "the export has a Cubemap tab, and a node has no cube maps").into());
    }
    let mut drawn: Vec<_> = of_kind("buffer").collect();
    drawn.sort_by_key(|tab| tab.name.chars().last());
    drawn.push(image);
    check_passes(drawn.len())?;

    let common = of_kind("common").next().map(|tab| sources.add_part(file, "Common", &tab.code));
    let mut programs = vec![];
    for tab in &drawn {
        let own = sources.add_part(file, if tab.name.is_empty() { &tab.kind } else { &tab.name }, &tab.code);
        let text = shadertoy::read(sources, &common.into_iter().chain([own]).collect::<Vec<_>>())?;
        let target = if tab.kind == "image" { Target::Screen } else { Target::Buffer };
        programs.push((shadertoy::program(sources, &text, target)?, text));
    }
    let mut wiring = Wiring { drawn: &drawn, media: vec![] };
    // Backwards, so that the image's own channels keep their names.
    let mut passes = vec![];
    for (at, (program, text)) in programs.iter().enumerate().rev() {
        let pictures = program.samplers.iter().map(|sampler| wiring.picture(at, sampler, text)).collect();
        let name = if at + 1 == drawn.len() { "shadertoy_".into() } else { pass_name(at) };
        passes.insert(0, Pass::new(&name, program, pictures));
    }
    let heading = Credit::heading(&image.code);
    let by = if info.username.is_empty() { String::new() } else { format!(" by {}", info.username) };
    let summary = format!("{}{by}. {}", info.name, heading.summary).trim_start_matches(['.', ' ']).to_owned();
    let notice = format!("{}{by}\n{}\n{}", info.name, info.description, heading.notice);
    node(Dialect::Shadertoy, &Credit { summary, notice }, &passes)
}

fn pass_name(at: usize) -> String {
    format!("buffer_pass{at}")
}

struct Wiring<'a> {
    /// In the order of drawing.
    drawn: &'a [&'a Tab],
    /// The pictures, videos and cameras met so far, and the input that stands for each.
    media: Vec<(&'a Value, String)>,
}

impl Wiring<'_> {
    fn picture(&mut self, reader: usize, sampler: &str, text: &Text) -> Picture {
        let Some(number) = CHANNELS.iter().position(|channel| *channel == sampler) else {
            return Picture::new(shadertoy::input(text, sampler), Sampler::LinearRepeat);
        };
        let Some(channel) = self.drawn[reader].inputs.iter().find(|input| input.channel == number) else {
            return Picture::new(Source::Nothing, Sampler::LinearClamp);
        };
        let Sampling { filter, wrap, vflip } = &channel.sampler;
        let writes_it = |tab: &&Tab| tab.kind == "buffer" && tab.outputs.iter().any(|output| output.id == channel.id);
        let source = match (channel.kind.as_str(), self.drawn.iter().position(writes_it)) {
            ("buffer", Some(writer)) => {
                let delay = u32::from(writer >= reader);
                let mips = if filter == "mipmap" { "; mips" } else { "" };
                Source::Pass(format!("from {}; delay {delay}; depth float32{mips}", pass_name(writer)))
            }
            ("buffer" | "keyboard", _) => Source::Nothing,
            ("music" | "musicstream" | "mic", _) => Source::Sound,
            _ => {
                if self.media.iter().all(|(id, _)| **id != channel.id) {
                    let names = [sampler.to_owned()].into_iter().chain((0..).map(|n| format!("iChannel{n}")));
                    let mut free = names.filter(|name| self.media.iter().all(|(_, taken)| taken != name));
                    self.media.push((&channel.id, free.next().unwrap_or_default()));
                }
                let port = self.media.iter().find(|(id, _)| **id == channel.id).map_or(sampler, |(_, port)| port);
                shadertoy::input(text, port)
            }
        };
        let sampler = match (filter == "nearest", wrap == "repeat") {
            (true, true) => Sampler::NearestRepeat,
            (true, false) => Sampler::NearestClamp,
            (false, true) => Sampler::LinearRepeat,
            (false, false) => Sampler::LinearClamp,
        };
        let is_upside_down = matches!(source, Source::Data(..)) && (vflip == "false" || vflip == false);
        Picture { source, sampler, flipped: !is_upside_down }
    }
}
