//! No damaged file makes one of our readers panic or hang.

mod mangler;

use std::{fs, path::Path};

use glam::UVec2;
use obelia_codegen::{Options, plan};
use obelia_engine::{
    Settings,
    take::{Fidelity, Replay, Take, TakeError},
};
use obelia_graph::json;
use obelia_import::{OpenedSet, hydra};
use obelia_media::Lut;
use obelia_nodes::Scene;
use obelia_signal::{Controls, World, expr::Expr, midi};

use self::mangler::mangle;
use crate::support::{Folder, compiler};

fn read(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The files in a folder of the repository, in the order of their names.
fn all_in(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// All that playing does short of the GPU. Whatever gives a plan must give valid WGSL.
fn plays(scene: &Scene) {
    let (mut controls, world) = (Controls::default(), World::default());
    scene.load_into(&mut controls);
    (0..3).for_each(|step| controls.step(&world, step, step as f64 / 60.0));
    let Ok(plan) = plan(scene, &Options::default()) else { return };
    for pass in &plan.passes {
        obelia_nodes::validated(&pass.wgsl).unwrap_or_else(|error| panic!("{error}\n{}", pass.wgsl));
    }
}

fn shader_plays(folder: &Folder, name: &str, bytes: &[u8]) -> bool {
    obelia_import::open(&folder.write(name, bytes).path(name)).is_ok_and(|opened| {
        opened.notices.iter().for_each(|notice| drop(notice.to_string()));
        plays(&opened.scene());
        opened.notices.is_empty()
    })
}

const GROUPS: &str = r##"{"obelia": 1, "rate": 30, "bpm": 100, "venue": {"name": "Café"}, "nodes": {
"a": {"type": "osc", "inputs": {"sync": {"expr": "cc(7) + 1"}}, "at": [0, 0]},
"steps": {"type": "sequence", "inputs": {"values": [1, 2, 4], "glide": 0.5}},
"g": {"type": "group", "inputs": {"in": {"from": "a"}, "k": 0.2},
  "mappings": [{"input": "k", "part": 0, "by": {"osc": {"address": "/k", "index": 1}}, "curve": 2, "glide": 0.1}],
  "group": {"space": "stretch", "nodes": {
    "in": {"type": "inlet"}, "k": {"type": "inlet"},
    "h": {"type": "group", "inputs": {"in": {"from": "in"}, "bypass": false}, "group": {"nodes": {
      "in": {"type": "inlet"}, "out": {"type": "outlet", "inputs": {"in": {"from": "in"}}}}}},
    "r": {"type": "rotate", "inputs": {"in": {"from": "h.out"}, "angle": {"from": "k"}}},
    "out": {"type": "outlet", "inputs": {"in": {"from": "r"}}}}}},
"tint": {"type": "blend", "inputs": {"in": {"from": "g"}, "with": "#ff8800", "amount": {"from": "steps"}},
  "mappings": [{"input": "amount", "by": {"hits": [30, 120]}, "range": [0, 1]}, {"input": "amount", "by": {"ramp": 4}}]},
"out": {"type": "output", "inputs": {"in": {"from": "tint"}}}},
"actions": [{"action": "tap", "by": {"midi": {"channel": 1, "kind": "note", "number": 36}}}]}"##;

#[test]
fn patches() {
    let mut originals = all_in("patches");
    originals.retain(|patch| !String::from_utf8_lossy(patch).contains("\"code\""));
    originals.extend(vec![GROUPS.into(); originals.len() / 2]);
    mangle("patch", &originals, 600, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let Ok(opened) = obelia_import::open_text(Path::new("a.json"), &text) else { return false };
        let saved = json::write(&opened.patch);
        assert_eq!(json::write(&json::read(&saved).unwrap()), saved);
        hydra::chain_code(&opened.patch, &opened.catalog);
        let scene = opened.scene();
        opened.findings(&scene);
        plays(&scene);
        true
    });
}

#[test]
fn sets() {
    let folder = Folder::new();
    folder.write("trails.json", read("tests/fixtures/format-1/trails.json")).write("tinted.json", GROUPS);
    mangle("set", &[read("tests/fixtures/format-1/set.json")], 300, |bytes| {
        let Ok(opened) = OpenedSet::read(&folder.write("set.json", bytes).path("set.json")) else { return false };
        assert_eq!(json::read_set(&json::write(&opened.set)).unwrap().scenes.len(), opened.scenes.len());
        opened.first().is_ok()
    });
}

#[test]
fn expressions() {
    let originals = [
        "0.5 + sin(time * 2) ^ -1.5e1 % 3, mouse.x",
        "time > 2 && !(frame <= 150) || beat == 1 ? cc(74) : note(60) ** 2",
        "max(1, fft(1, 6), loudness()) / clamp(random(2), 0, 1) - smoothstep(0, 1, mod(width, pi)) + fft(0)",
    ];
    let (controls, world) = (Controls::default(), World::default());
    mangle("expression", &originals, 10_000, |bytes| {
        let Ok(list) = Expr::parse_list(&String::from_utf8_lossy(bytes), &[]) else { return false };
        list.iter().for_each(|expr| _ = expr.evaluate(&controls.moment(&world), |_| 0.0, &mut vec![]));
        true
    });
}

#[test]
fn node_headers() {
    let (folder, families) = (Folder::new(), ["source", "warp", "filter", "time", "shape"]);
    let mut originals: Vec<_> = families.iter().flat_map(|family| all_in(&format!("nodes/catalog/{family}"))).collect();
    originals.retain(|node| node.len() < 1500);
    mangle("node", &originals, 200, |bytes| shader_plays(&folder, "a.wgsl", bytes));
}

#[test]
fn includes() {
    let folder = Folder::new();
    fs::create_dir(folder.path("lib")).unwrap();
    folder
        .write("lib/half", "//! Half.\n#include \"one\"\nconst HALF = ONE / 2.0;")
        .write("lib/one", "\u{feff}const ONE = 1.0; // é\r\n")
        .write("lib/back", "#include \"../a.wgsl\"");
    let original =
        "//! lib/back\n#include \"lib/half\" // é\n  #include \"lib/../lib/one\"\nfn shade() -> f32 { return HALF; }";
    mangle("include", &[original], 200, |bytes| shader_plays(&folder, "a.wgsl", bytes));
}

#[test]
fn isf_headers() {
    let originals = [
        r#"/*{"DESCRIPTION": "All of it", "CREDIT": "Café", "INPUTS": [
{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "sound", "TYPE": "audioFFT", "MAX": 16},
{"NAME": "level", "LABEL": "Level", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": "2"},
{"NAME": "mode", "TYPE": "long", "VALUES": [0, 1], "LABELS": ["Off", "On"], "DEFAULT": 1},
{"NAME": "flip", "TYPE": "bool", "DEFAULT": true}, {"NAME": "at", "TYPE": "point2D", "DEFAULT": [0, 1]},
{"NAME": "tint", "TYPE": "color", "DEFAULT": [1, 0.5, 0, 1]}],
"PASSES": [{"TARGET": "small", "PERSISTENT": true, "FLOAT": 1, "WIDTH": "floor($WIDTH / 4.0 * $level)", "HEIGHT": 8}, {}]}*/
void main() { gl_FragColor = IMG_THIS_PIXEL(small) * level + tint; }"#,
        r#"/*{"IMPORTED": {"noise": {"PATH": "a.png"}}, "PERSISTENT_BUFFERS": {"kept": {"WIDTH": "$WIDTH/2", "HEIGHT": 1}},
"PASSES": [{"TARGET": "kept"}, {}], "INPUTS": [{"NAME": "go", "TYPE": "event"}]}*/
void main() { gl_FragColor = IMG_THIS_PIXEL(kept); }"#,
    ];
    let folder = Folder::new();
    mangle("isf", &originals, 100, |bytes| shader_plays(&folder, "a.fs", bytes));
}

#[test]
fn glsl_directives() {
    let original = "#version 100\n#define TWICE(x) (x + x)\n#define JOIN(a, b) a ## b\n#define N 2\n\
                    #if defined(N) && N * 3 / 2 % 5 > 1 << 1 || !-N\n#include \"half\"\n#elif N\n#error no\n#else\n#endif\n\
                    #ifndef M\n#define M \\\n  TWICE(JOIN(HA, LF))\n#endif\n#undef N\n\
                    uniform float gain; // = 1 in 0..2\nvoid main() { gl_FragColor = vec4(M * gain); }";
    let folder = Folder::new();
    folder.write("half", "#define HALF 0.5");
    mangle("glsl", &[original], 150, |bytes| shader_plays(&folder, "a.frag", bytes));
}

#[test]
fn midi_files() {
    let track = |events: &[u8]| [b"MTrk", &(events.len() as u32).to_be_bytes(), events].concat();
    let tempo = track(b"\0\xff\x51\x03\x07\xa1\x20\x83\x60\xff\x51\x03\x03\0\0\0\xff\x2f\0");
    let notes =
        track(b"\0\x90\x3c\x64\x60\x3c\0\x10\xb1\x4a\x40\0\xe0\0\x50\x05\xc0\x02\0\xd0\x10\0\xf0\x01\xf7\0\xff\x2f\0");
    let originals = [b"\0\x01\0\x02\x01\xe0", b"\0\x02\0\x02\xe7\x28"]
        .map(|header| [&b"MThd\0\0\0\x06"[..], header, &tempo, &notes].concat());
    let folder = Folder::new();
    mangle("midi", &originals, 2000, |bytes| {
        let Ok(inputs) = midi::read_file(&folder.write("a.mid", bytes).path("a.mid")) else { return false };
        assert!(inputs.is_sorted_by(|a, b| a.0 <= b.0));
        let mut world = World::default();
        inputs.iter().for_each(|(time, input)| world.apply(*time, input));
        true
    });
}

#[test]
fn colour_tables() {
    let corners = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 0.5\n";
    let mut originals =
        vec![format!("TITLE \"a\" # b\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n{corners}"); 20];
    // Slow, since it is baked.
    originals.push(format!("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\n0 0 0\n1 1 1\n{corners}"));
    let folder = Folder::new();
    mangle("lut", &originals, 100, |bytes| {
        let Ok(lut) = Lut::open(&folder.write("a.cube", bytes).path("a.cube")) else { return false };
        assert_eq!(lut.colors.len(), lut.size.pow(3) as usize);
        true
    });
}

#[test]
fn takes() {
    let folder = Folder::new();
    for picture in ["scene1.png", "scene2.png", "scene3.png"] {
        folder.write(picture, read(&format!("tests/fixtures/format-1/{picture}")));
    }
    // Without its sound and feedback, which are most of its bytes, damage falls on what is parsed.
    let whole = read("tests/fixtures/format-1/night.take");
    let text = String::from_utf8_lossy(&whole);
    let records = text.lines().filter_map(|line| {
        let starts = line.match_indices("{\"").map(|(at, _)| &line[at..]);
        starts.into_iter().find(|rest| serde_json::from_str::<serde_json::Value>(rest).is_ok())
    });
    let records: Vec<_> = records.filter(|line| !line.contains("\"bytes\"")).collect();
    let is_frame = |line: &&str| line.starts_with("{\"frame\"");
    let sparse = records.chunk_by(|a, b| is_frame(a) && is_frame(b)).map(|alike| format!("{}\n", alike[0]));
    let originals = [sparse.collect::<String>().into_bytes(), whole[..whole.len() / 3].into()];
    mangle("take", &originals, 40, |bytes| {
        let replay = || -> Result<_, TakeError> {
            let take = Take::open(&folder.write("a.take", bytes).path("a.take"))?;
            let mut replay = Replay::new(&take, compiler(), Settings::new(UVec2::splat(8)), Fidelity::AsPlayed)?;
            replay.frame(take.seconds.min(3.0))
        };
        replay().is_ok()
    });
}

#[test]
fn a_take_whose_counts_start_at_their_end_plays() {
    let mut take = read("tests/fixtures/format-1/night.take");
    for count in ["presses", "messages", "hops"] {
        let key = format!("\"{count}\":");
        let digits = take.windows(key.len()).position(|bytes| bytes == key.as_bytes()).unwrap() + key.len();
        let length = take[digits..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        take.splice(digits..digits + length, u64::MAX.to_string().bytes());
    }
    let folder = Folder::new();
    let take = Take::open(&folder.write("a.take", take).path("a.take")).unwrap();
    let mut replay = Replay::new(&take, compiler(), Settings::new(UVec2::splat(8)), Fidelity::AsPlayed).unwrap();
    assert_eq!(replay.frame(take.seconds).unwrap().size(), take.size);
}
