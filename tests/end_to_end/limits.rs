//! Past each limit of docs/limits.md comes a refusal that names it, without much time or memory being spent.
#![cfg(target_os = "linux")]

use std::{fs::File, process::Command};

use obelia_graph::{Edit, EditError, Excess, Node, json};
use obelia_import::shader::compile_again;
use obelia_nodes::Catalog;

use crate::{
    media_nodes::{save, save_counter, showing},
    support::{Folder, patch_text},
};

const OUTPUT: &str = r#""out": {"type": "output"}"#;

/// What the command complains of, given 1.5 GiB and a minute of CPU time. Past those it would die of a signal.
fn refusal(folder: &Folder, arguments: &str) -> String {
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -d 1572864 && ulimit -t 60 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_obelia")]);
    let output = capped.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(1), "{arguments}: {complaint}");
    complaint
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, words: &str) {
    let complaint = refusal(folder, arguments);
    assert!(complaint.contains(words), "{arguments}: {complaint:.500}");
}

#[track_caller]
fn assert_patch_refused(nodes: &str, words: &str) {
    assert_refused(Folder::new().write("a.json", patch_text(nodes)), "check a.json", words);
}

/// Members of a JSON object, each made from its number.
fn members(count: usize, member: impl Fn(usize) -> String) -> String {
    (0..count).map(member).collect::<Vec<_>>().join(",\n")
}

fn nodes(count: usize, node: &str) -> String {
    members(count, |n| format!(r#""n{n}": {node}"#))
}

fn group(inputs: &str, nodes: &str) -> String {
    format!(r#""g": {{"type": "group", "inputs": {{{inputs}}}, "group": {{"nodes": {{{nodes}}}}}}}"#)
}

fn nested_groups(depth: usize) -> String {
    (0..depth).fold(r#""a": {"type": "osc"}"#.into(), |inner, _| group("", &inner))
}

#[test]
fn a_file_of_any_kind_can_be_too_large() {
    let folder = Folder::new();
    for name in ["a.json", "a.js", "a.wgsl", "a.frag", "a.mid", "a.cube", "a.ttf"] {
        // It takes no room on the disk.
        File::create(folder.path(name)).unwrap().set_len(8 << 30).unwrap();
    }
    folder
        .write("include.wgsl", "#include \"a.wgsl\"")
        .write("set.json", r#"{"obelia": 1, "scenes": [{"patch": "a.js"}]}"#)
        .write("lut.json", showing(r#"{"type": "lut", "inputs": {"file": "a.cube"}}"#))
        .write("font.json", showing(r#"{"type": "text", "inputs": {"font": "a.ttf"}}"#))
        .write("plain.json", patch_text(OUTPUT));
    for file in ["a.json", "a.js", "a.wgsl", "a.frag", "set.json", "/dev/zero"] {
        assert_refused(&folder, &format!("check {file}"), "larger than the limit of 32 MiB");
    }
    assert_refused(&folder, "check include.wgsl", "a.wgsl: it is larger than the limit of 2 MiB");
    assert_refused(&folder, "check lut.json", "a.cube: it is larger than the limit of 512 MiB");
    assert_refused(&folder, "check font.json", "a.ttf: it is larger than the limit of 256 MiB");
    assert_refused(&folder, "render plain.json --midi a.mid -o a.png", "larger than the limit of 16 MiB");
}

#[test]
fn nodes_are_counted_with_those_in_groups() {
    let half = nodes(10_000, r#"{"type": "osc"}"#);
    assert_patch_refused(&format!("{half}, {}", group("", &half)), "has 20001 nodes; the limit is 20000");
    assert_patch_refused(&nodes(17, r#"{"type": "script", "code": ""}"#), "has 17 scripts; the limit is 16");
    assert_patch_refused(&group("", &nodes(257, r#"{"type": "inlet"}"#)), "257 inlets and outlets; the limit is 256");
    assert_patch_refused(&format!(r#""{}": {{"type": "osc"}}"#, "n".repeat(201)), "201 bytes long; the limit is 200");
    let mapped = nodes(10_001, r#"{"type": "osc", "mappings": [{"input": "sync", "by": {"pulse": 1}}]}"#);
    assert_patch_refused(&mapped, "has 10001 mappings; the limit is 10000");
    let folder = Folder::new();
    folder.write("a.js", "c = osc()\nfor (i = 0; i < 6000; i++) c = c.invert()\nc.out()");
    assert_refused(&folder, "check a.js", "5000");
}

#[test]
fn nothing_nests_without_end() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(200_000), close.repeat(200_000));
    let osc = |offset: String| format!(r#"{OUTPUT}, "a": {{"type": "osc", "inputs": {{"offset": {offset}}}}}"#);
    assert_patch_refused(&osc(nested("[", "]")), "nests more than 127 deep");
    for expression in [nested("(", ")"), nested("-", ""), nested("1 ? 1 : ", ""), nested("2 ^ ", "")] {
        assert_patch_refused(&osc(format!(r#"{{"expr": "{expression}"}}"#)), "nest");
    }
    for depth in [17, 1000] {
        assert_patch_refused(&nested_groups(depth), "deep");
    }
}

#[test]
fn what_can_be_edited_can_be_opened() {
    let text = patch_text(&format!("{OUTPUT}, {}", nested_groups(16)));
    Folder::new().write("a.json", &text).succeeds("check a.json");
    let deeper = Edit::Add {
        id: "g".into(),
        node: Node { group: Some(json::read(&text).unwrap().into()), ..Node::new("group") },
    };
    let edited = obelia_graph::Patch::blank().edited([deeper], &Catalog::built_in());
    assert_eq!(edited, Err(EditError::Excess(Excess::GroupDepth)));
}

#[test]
fn a_group_cannot_multiply_its_input_into_gigabytes() {
    let readers = nodes(5000, r#"{"type": "osc", "inputs": {"offset": {"from": "k"}}}"#);
    let long = format!(r#""k": {{"expr": "1{}"}}"#, " ".repeat(1 << 20));
    let group = group(&long, &format!(r#""k": {{"type": "inlet"}}, {readers}"#));
    assert_patch_refused(&format!("{OUTPUT}, {group}"), "more than the limit of 64 MiB");
}

#[test]
fn an_expression_cannot_multiply_into_gigabytes_of_javascript() {
    let expression = format!("{}time{}", "smoothstep(0, 1, ".repeat(40), ")".repeat(40));
    let folder = Folder::new();
    folder
        .write("a.json", showing(&format!(r#"{{"type": "osc", "inputs": {{"offset": {{"expr": "{expression}"}}}}}}"#)));
    assert_refused(&folder, "import a.json -o a.js", "Hydra has no way to say");
}

#[test]
fn includes_are_limited_in_number_and_never_multiply() {
    let folder = Folder::new();
    for n in 0..500 {
        folder.write(&format!("{n}"), format!("#include \"{0}\"\n#include \"./{0}\"", n + 1));
    }
    folder.write("500", "");
    for (name, code) in [("a.wgsl", "fn shade() -> f32 { return 1.0; }"), ("a.glsl", "float shade() { return 1.0; }")] {
        folder.write(name, format!("#include \"1\"\n{code}")).succeeds(&format!("check {name}"));
        folder.write(name, format!("#include \"0\"\n{code}"));
        assert_refused(&folder, &format!("check {name}"), "at most 500 files");
    }
    let half = format!("//{}", " ".repeat(1 << 20));
    folder.write("one", &half).write("two", &half).write("a.wgsl", "#include \"one\"\n#include \"two\"");
    assert_refused(&folder, "check a.wgsl", "with its includes, the shader is larger than the limit of 2 MiB");
}

#[test]
fn shaders_are_limited_in_size_number_and_passes() {
    let coded = |code: String| format!(r#"{{"type": "wgsl", "code": "{code}"}}"#);
    assert_patch_refused(&nodes(1, &coded(";".repeat(3 << 20))), "larger than the limit of 2 MiB");
    let different = members(257, |n| format!(r#""n{n}": {}"#, coded(format!("// {n}"))));
    assert_patch_refused(&different, "257 different pieces of code; the limit is 256");
    let alike = nodes(257, &coded("fn shade() -> f32 { return 1.0; }".into()));
    Folder::new().write("a.json", patch_text(&format!("{OUTPUT}, {alike}"))).succeeds("check a.json");

    let parameters = members(501, |n| format!("p{n}: f32"));
    let many = format!("fn shade({parameters}) -> f32 {{ return 1.0; }}");
    assert_refused(Folder::new().write("a.wgsl", many), "check a.wgsl", "at most 500 parameters");

    let pass = |n| format!("fn p{}(p{n}: Texture) -> f32 {{ return 1.0; }}\n", n + 1);
    let tabs = members(64, |_| r#"{"type": "buffer", "code": ""}"#.into());
    for (name, text) in [
        ("a.fs", format!(r#"/*{{"PASSES": [{}]}}*/"#, members(65, |_| "{}".into()))),
        ("a.json", format!(r#"{{"renderpass": [{tabs}, {{"type": "image", "code": ""}}]}}"#)),
        ("a.wgsl", format!("fn p0() -> f32 {{ return 1.0; }}\n{}", String::from_iter((0..64).map(pass)))),
    ] {
        assert_refused(Folder::new().write(name, text), &format!("check {name}"), "65 passes; the limit is 64");
    }
}

#[test]
fn a_short_shader_cannot_spell_out_gigabytes() {
    let lines = |count, line: fn(usize) -> String| (1..=count).map(|n| line(n) + "\n").collect::<String>();
    let constants = lines(40, |n| format!("const c{n} = array(c{0}, c{0});", n - 1));
    let macros = lines(40, |n| format!("#define M{n} M{0} M{0}", n - 1));
    let functions = lines(2100, |n| format!("float g{n}() {{ return {n}.5; }}"));
    let calls = lines(2100, |n| format!("gl_FragColor += g{n}();"));
    let chain = lines(2000, |n| format!("fn g{n}(x: f32) -> f32 {{ return g{}(x) + 1.0; }}", n - 1));
    for (name, text, words) in [
        ("a.wgsl", format!("fn g0(x: f32) -> f32 {{ return x; }}\n{chain}"), "calls can nest at most 200 deep"),
        ("a.wgsl", format!("{constants}const c0 = 1.0;\nfn shade() -> f32 {{ return 1.0; }}"), "every constant is"),
        ("a.frag", format!("{macros}void main() {{ M40; }}"), "the macros expand into too much code"),
        ("a.frag", format!("{functions}void main() {{\n{calls}}}"), "past the limit of 4000000"),
    ] {
        assert_refused(Folder::new().write(name, text), &format!("check {name}"), words);
    }
}

#[test]
fn a_take_may_keep_a_longer_shader_than_an_author_may_write() {
    let padded = |mebibytes: usize| format!("//{}\nfn shade() -> f32 {{ return 1.0; }}", " ".repeat(mebibytes << 20));
    assert_eq!(compile_again(&padded(3)).mistakes(), []);
    assert!(compile_again(&padded(16)).mistakes()[0].message.ends_with("limit of 16 MiB"));
}

#[test]
fn a_take_is_limited_in_what_one_frame_changes() {
    let whole = include_bytes!("../fixtures/format-1/night.take");
    let first_frame = whole.windows(9).position(|bytes| bytes == br#"{"frame":"#).unwrap();
    let (before, after) = whole.split_at(first_frame);
    for (records, words) in [
        ("{\"edit\":{}}\n".repeat(1001), "more than 1000 changes"),
        (format!("{{\"edit\":{{\"{}\":0}}}}\n", "/0".repeat(129)), "an edit lies too deep"),
    ] {
        let folder = Folder::new();
        folder.write("a.take", [before, records.as_bytes(), after].concat());
        assert_refused(&folder, "render a.take --frame 0 -o a.png", words);
    }
}

#[test]
fn a_set_is_limited_in_scenes_and_in_what_they_add_up_to() {
    let folder = Folder::new();
    let set =
        |scenes| format!(r#"{{"obelia": 1, "scenes": [{}]}}"#, members(scenes, |_| r#"{"patch": "a.json"}"#.into()));
    folder.write("a.json", patch_text(OUTPUT) + &" ".repeat(1 << 20));
    assert_refused(folder.write("set.json", set(1001)), "check set.json", "has 1001 scenes; the limit is 1000");
    assert_refused(folder.write("set.json", set(1000)), "pack set.json -o pack", "limit of 200000 nodes or 128 MiB");
}

#[test]
fn a_small_file_cannot_unpack_into_a_huge_picture() {
    let folder = Folder::new();
    save(&folder, "a.gif", [1, 1], |_, _| [0; 4]);
    let mut gif = std::fs::read(folder.path("a.gif")).unwrap();
    for (node, side, words) in
        [("image", 20_000, "400 megapixels; the limit is 268"), ("video", 9000, "81 megapixels; the limit is 67")]
    {
        gif[6..10].copy_from_slice([u16::to_le_bytes(side); 2].as_flattened());
        folder.write("a.gif", &gif);
        folder.write("a.json", showing(&format!(r#"{{"type": "{node}", "inputs": {{"file": "a.gif"}}}}"#)));
        assert_refused(&folder, "check a.json", words);
    }
    gif[6..10].copy_from_slice([u16::to_le_bytes(16_000); 2].as_flattened());
    (0..20).for_each(|n| _ = folder.write(&format!("{n}.gif"), &gif));
    let images = members(20, |n| format!(r#""n{n}": {{"type": "image", "inputs": {{"file": "{n}.gif"}}}}"#));
    folder.write("a.json", patch_text(&format!("{OUTPUT}, {images}")));
    assert_refused(&folder, "check a.json", "3.gif: pictures and texts are past their limit of 4 GiB");
    assert_refused(folder.write("a.js", "osc().out()"), "render a.js --size 100000x100000 -o a.png", "16384");
}

#[test]
fn a_sound_is_refused_for_its_length_and_not_for_what_its_header_claims() {
    let folder = Folder::new();
    // As ffmpeg streams it: a byte a sample, and the largest length there is.
    let mut ffmpeg = Command::new("ffmpeg");
    let streamed = ffmpeg.args("-v error -f lavfi -i sine=d=1 -c pcm_u8 -f wav -".split(' ')).output().unwrap().stdout;
    folder.write("a.json", patch_text(OUTPUT)).write("a.wav", &streamed);
    folder.succeeds("render a.json --size 8x8 --audio a.wav -o a.png");

    let mut long = streamed;
    let data = long.windows(4).position(|word| word == b"data").unwrap();
    long[4..8].copy_from_slice(&(data as u32 + 800_000_000).to_le_bytes());
    long[data + 4..data + 8].copy_from_slice(&800_000_000_u32.to_le_bytes());
    folder.write("a.wav", long);
    File::options().write(true).open(folder.path("a.wav")).unwrap().set_len(data as u64 + 800_000_008).unwrap();
    assert_refused(&folder, "render a.json --audio a.wav -o a.png", "longer than the limit of 700 million samples");
}

#[test]
fn a_patch_cannot_take_all_gpu_memory() {
    let delay =
        |n| format!(r#""n{}": {{"type": "delay", "inputs": {{"in": {{"from": "n{n}"}}, "frames": 60}}}}"#, n + 1);
    let output = r#""out": {"type": "output", "inputs": {"in": {"from": "n20"}}}"#;
    let folder = Folder::new();
    folder.write("a.json", patch_text(&format!(r#""n0": {{"type": "osc"}}, {}, {output}"#, members(20, delay))));
    for arguments in ["check a.json", "render a.json -o a.png"] {
        assert_refused(&folder, arguments, "needs 10 GiB of GPU memory; the limit is 8");
    }
    folder.succeeds("check a.json --size 1280x720");
}

#[test]
fn a_patch_cannot_start_decoders_without_end() {
    let folder = Folder::new();
    save_counter(&folder, "a.mov");
    let videos = nodes(65, r#"{"type": "video", "inputs": {"file": "a.mov"}}"#);
    folder.write("a.json", patch_text(&format!("{OUTPUT}, {videos}")));
    assert_eq!(
        refusal(&folder, "check a.json").split_once("error: ").unwrap().1,
        "node `n64`, input `file`: a patch can play at most 64 videos\n"
    );
}
