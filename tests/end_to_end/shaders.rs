//! The pixels of users' shaders in every dialect, and what `check` says about them.

use std::sync::Arc;

use obelia_engine::{Compiler, Engine, Gpu, Pace, Saturation, Settings, Stage};
use obelia_media::Picture;
use obelia_nodes::Scene;
use serde_json::json;

use crate::rig::{Running, until, with_rig, write_tone};
use crate::support::{Folder, TOLERANCE, draw, engine, painted, patch_text, scene, scene_of, share_alike};

pub const SIZE: (u32, u32) = (64, 32);
/// Red to the right and green downward.
const RAMPS: &str = "fn shade(uv: vec2f) -> vec4f { return vec4f(uv, 0.0, 1.0); }";

pub fn frame_of(name: &str, text: &str, frame: u32) -> Picture {
    draw(&scene_of(name, text), SIZE, f64::from(frame) / 60.0)
}

/// `color` gets fractions of the canvas from the top left.
#[track_caller]
pub fn assert_shows(picture: &Picture, color: impl Fn(f64, f64) -> [f64; 4]) {
    let expected = painted(picture.size, color);
    let (found, wanted) = (picture.pixel(5, 3), expected.pixel(5, 3));
    assert_eq!(share_alike(picture, &expected, TOLERANCE), 1.0, "at (5, 3) it is {found:?}, and should be {wanted:?}");
}

pub fn coded(id: &str, type_name: &str, code: &str, inputs: serde_json::Value) -> String {
    format!("\"{id}\": {}", json!({ "type": type_name, "code": code, "inputs": inputs }))
}

/// The shader, with the ramps wired into `input`.
fn scene_over_ramps(type_name: &str, code: &str, input: &str) -> Arc<Scene> {
    let filter = coded("filter", type_name, code, json!({ input: { "from": "ramps" } }));
    scene(&[coded("ramps", "wgsl", RAMPS, json!({})), filter].join(","), "filter")
}

fn over_ramps(type_name: &str, code: &str, input: &str) -> Picture {
    draw(&scene_over_ramps(type_name, code, input), SIZE, 0.0)
}

pub fn isf(header: serde_json::Value, body: &str) -> String {
    format!("/*{header:#}*/\nvoid main() {{ {body} }}")
}

#[test]
fn each_dialect_has_its_own_origin() {
    assert_shows(&frame_of("a.wgsl", RAMPS, 0), |x, y| [x, y, 0.0, 1.0]);
    let material = "vec4 shade(Material m) { return vec4(m.uv.x, m.position.y / m.resolution.y, 0, 1); }";
    assert_shows(&frame_of("a.glsl", material, 0), |x, y| [x, y, 0.0, 1.0]);
    for from_below in [
        "void mainImage(out vec4 o, vec2 p) { o = vec4(p / iResolution.xy, sign(dFdy(p.y)), 0); }".into(),
        "varying vec2 vUv; void main() { gl_FragColor = vec4(vUv.x, gl_FragCoord.y / R.y, 1, 1); }".into(),
        isf(json!({}), "gl_FragColor = vec4(isf_FragNormCoord, 1, 1);"),
    ] {
        assert_shows(&frame_of("a.glsl", &from_below, 0), |x, y| [x, 1.0 - y, 1.0, 1.0]);
    }
}

#[test]
fn a_picture_passes_through_each_dialect_upright() {
    let image = json!({ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] });
    for (type_name, code, input) in [
        ("wgsl", "fn shade(uv: vec2f, in: PictureAt) -> vec4f { return in(uv); }", "in"),
        ("glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel1, p / iResolution.xy); }", "iChannel1"),
        ("glsl", "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0); }", "iChannel0"),
        ("glsl", "uniform sampler2D tex; void main() { gl_FragColor = texture2D(tex, vUv); }", "tex"),
        ("glsl", "uniform sampler2D tex; vec4 shade(Material m) { return texture(tex, m.uv); }", "tex"),
        ("glsl", &isf(image.clone(), "gl_FragColor = IMG_THIS_PIXEL(inputImage);"), "inputImage"),
        ("glsl", &isf(image, "gl_FragColor = IMG_PIXEL(inputImage, gl_FragCoord.xy + 0.);"), "inputImage"),
    ] {
        assert_shows(&over_ramps(type_name, code, input), |x, y| [x, y, 0.0, 1.0]);
    }
}

#[test]
fn an_unwired_sampler_and_a_discarded_pixel_are_transparent() {
    let code =
        "uniform sampler2D none; void main() { if (vUv.x > .5) discard; gl_FragColor = 1. - texture2D(none, vUv); }";
    assert_shows(&frame_of("a.glsl", code, 0), |x, _| [f64::from(x < 0.5); 4]);

    let hole = coded(
        "hole",
        "wgsl",
        "fn shade(uv: vec2f) -> vec4f { if uv.x > 0.5 { discard; } return vec4f(1); }",
        json!({}),
    );
    let under = coded(
        "under",
        "wgsl",
        "fn shade(in: vec4f) -> vec4f { return max(in, vec4f(0.2)); }",
        json!({ "in": { "from": "hole" } }),
    );
    assert_shows(&draw(&scene(&[hole, under].join(","), "under"), SIZE, 0.0), |x, _| {
        [if x < 0.5 { 1.0 } else { 0.2 }; 4]
    });
}

#[test]
fn a_shader_that_is_read_twice_starts_afresh_each_time() {
    let counter = coded("counter", "glsl", "float sum; out vec4 c; void main() { sum += .1; c += sum; }", json!({}));
    let twice = "fn shade(uv: vec2f, in: PictureAt) -> vec4f { return in(uv) + in(uv * 0.5); }";
    let twice = coded("twice", "wgsl", twice, json!({ "in": { "from": "counter" } }));
    assert_shows(&draw(&scene(&[counter, twice].join(","), "twice"), SIZE, 0.0), |_, _| [0.2; 4]);
}

#[test]
fn reversed_smoothstep_and_the_library_work_in_both_languages() {
    let glsl = "void main() { gl_FragColor = vec4(smoothstep(1., 0., vUv.x), luminance(vec3(0, 1, 0)), 1. / PI, 1); }";
    let wgsl = "fn shade(uv: vec2f) -> vec3f {
        return vec3f(smoothstep(1.0, 0.0, uv.x), luminance(vec3f(0.0, 1.0, 0.0)), 1.0 / PI);
    }";
    for (name, code) in [("a.glsl", glsl), ("a.wgsl", wgsl)] {
        assert_shows(&frame_of(name, code, 0), |x, _| {
            [1.0 - x * x * (3.0 - 2.0 * x), 0.7154, std::f64::consts::FRAC_1_PI, 1.0]
        });
    }
}

#[test]
fn glsl_means_what_it_does_in_a_browser() {
    let code = "float total;
    void mainImage(out vec4 o, vec2 p) {
        for (int i; i < 3; i++) { float fresh; fresh += .1; total += fresh; }
        int big = 16777217 + iFrame;
        switch (iFrame) { case 0: o.g += .25; default: o.g += .25; case 5: o.g += .25; break; case 6: o.g = 0.; }
        o.rb = vec2(total, float(big % 2) * mod(iTime - .25, 1.));
    }";
    assert_shows(&frame_of("a.glsl", code, 0), |_, _| [0.3, 0.75, 0.75, 1.0]);
}

#[test]
fn shaders_with_the_same_helpers_fuse_into_one_pass() {
    let wgsl =
        "fn level() -> f32 { return 0.25; } fn shade(in: vec4f) -> vec4f { return in + vec4f(level(), 0, 0, 0); }";
    let nodes = [
        coded(
            "a",
            "glsl",
            "float level() { return .5; } void main() { gl_FragColor = vec4(0, level(), 0, 1); }",
            json!({}),
        ),
        coded("b", "wgsl", wgsl, json!({ "in": { "from": "a" } })),
        coded("c", "wgsl", &wgsl.replace("0.25", "0.125"), json!({ "in": { "from": "b" } })),
        coded(
            "d",
            "glsl",
            "float level() { return 1.; } vec4 f(vec4 in_) { in_.b = level(); return in_; }",
            json!({ "in": { "from": "c" } }),
        ),
    ];
    let scene = scene(&nodes.join(","), "d");
    assert_eq!(obelia_codegen::plan(&scene, &Default::default()).unwrap().passes.len(), 1);
    assert_shows(&draw(&scene, SIZE, 0.0), |_, _| [0.375, 0.5, 1.0, 1.0]);
}

#[test]
fn isf_passes_run_in_order_at_their_own_sizes() {
    let header = json!({
        "INPUTS": [{ "NAME": "tint", "TYPE": "color", "DEFAULT": [0.2, 0.4, 0.8, 0.5] }],
        "PASSES": [{ "TARGET": "small", "WIDTH": "$WIDTH / 4", "HEIGHT": 8 }, { "TARGET": "full" }, {}],
    });
    let body = "gl_FragColor = PASSINDEX == 0 ? vec4(RENDERSIZE / 32., 0, 0)
        : PASSINDEX == 1 ? IMG_THIS_PIXEL(small) + vec4(0, 0, isf_FragNormCoord.y, 0)
        : IMG_THIS_PIXEL(full) + vec4(tint.r * IMG_SIZE(small).y / 8., 0, 0, tint.a);";
    assert_shows(&frame_of("a.fs", &isf(header, body), 0), |_, y| [0.35, 0.125, 0.5 - 0.5 * y, 0.5]);
}

#[test]
fn an_isf_pass_follows_the_inputs_that_its_size_names() {
    let header = json!({
        "INPUTS": [{ "NAME": "width", "TYPE": "float", "DEFAULT": 0.5 }, { "NAME": "rows", "TYPE": "long", "DEFAULT": 4 }],
        "PASSES": [{ "TARGET": "small", "WIDTH": "max($WIDTH * $width, 1.0)", "HEIGHT": "$rows" }, {}],
    });
    let code = isf(header, "gl_FragColor = vec4(IMG_SIZE(small) / 64., 0, 1);");
    assert_shows(&frame_of("a.fs", &code, 0), |_, _| [0.5, 0.0625, 0.0, 1.0]);
    let driven = coded("blur", "glsl", &code, json!({ "width": { "expr": "time / 4" }, "rows": 16 }));
    let mut engine = engine(&scene(&driven, "blur"), SIZE);
    for time in [1.0, 3.0] {
        assert_shows(&engine.picture(time).unwrap(), |_, _| [time / 4.0, 0.25, 0.0, 1.0]);
    }
}

#[test]
fn an_isf_shader_brings_its_images_at_their_own_size_into_a_patch_and_a_pack() {
    let folder = folder_with_image();
    std::fs::create_dir(folder.path("isf")).unwrap();
    let header = json!({ "IMPORTED": { "logo": { "PATH": "../square.png" } } });
    let body = "gl_FragColor = vec4(IMG_THIS_PIXEL(logo).r, IMG_SIZE(logo) / 32., 1);";
    let nodes =
        r#""a": {"type": "glsl", "file": "isf/a.fs"}, "out": {"type": "output", "inputs": {"in": {"from": "a"}}}"#;
    folder.write("isf/a.fs", isf(header, body)).write("a.json", patch_text(nodes)).succeeds("pack a.json -o packed");
    let shows_it = |file: &str| {
        folder.succeeds(&format!("render {file} --size 16x8 -o a.png"));
        assert_shows(&folder.picture("a.png"), |x, y| [f64::from(x < 0.5 && y < 0.5), 0.5, 0.25, 1.0]);
    };
    ["isf/a.fs", "a.json"].into_iter().for_each(shows_it);
    std::fs::remove_file(folder.path("square.png")).unwrap();
    shows_it("packed/a.json");
    assert!(folder.fails("check isf/a.fs").contains("square.png"));
}

#[test]
fn a_persistent_isf_buffer_keeps_floats_from_step_to_step() {
    let header = json!({ "PASSES": [{ "TARGET": "sum", "PERSISTENT": true, "FLOAT": true }] });
    let code = isf(header, "gl_FragColor = IMG_THIS_PIXEL(sum) + vec4(.001, .01 * isf_FragNormCoord.y, 0, 1);");
    assert_shows(&frame_of("a.fs", &code, 99), |_, y| [0.1, 1.0 - y, 0.0, 1.0]);
}

#[test]
fn an_isf_vertex_file_hands_on_varyings_and_moves_the_corners() {
    let folder = Folder::new();
    let vertex = "varying float across[2];
        void main() { isf_vertShaderInit(); across[1] = isf_FragNormCoord.x; gl_Position.x = gl_Position.x * .5 - .5; }";
    let fragment =
        "/*{}*/ varying float across[2]; void main() { gl_FragColor = vec4(across[1], isf_FragNormCoord, 1); }";
    folder.write("a.vs", vertex).write("a.fs", fragment).succeeds("render a.fs --size 64x32 -o a.png");
    assert_shows(&folder.picture("a.png"), |x, y| {
        if x < 0.5 { [2.0 * x, 2.0 * x, 1.0 - y, 1.0] } else { [0.0, 0.0, 0.0, 1.0] }
    });
}

#[test]
fn a_shadertoy_export_runs_its_buffers_in_order() {
    let tab = |name: &str, kind: &str, reads: &[&str], body: &str| {
        let inputs =
            reads.iter().enumerate().map(|(channel, id)| json!({ "channel": channel, "id": id, "type": "buffer" }));
        let code = format!("void mainImage(out vec4 o, vec2 p) {{ {body} }}");
        json!({ "name": name, "type": kind, "code": code, "inputs": Vec::from_iter(inputs), "outputs": [{ "id": name }] })
    };
    let export = json!({ "Shader": { "info": { "name": "Counting" }, "renderpass": [
        tab("Image", "image", &["Buffer A", "Buffer B"], "o = vec4(HERE(iChannel0).xy / -10., HERE(iChannel1).z, 0);"),
        tab("Buffer B", "buffer", &["Buffer A"], "o = vec4(HERE(iChannel0).xx, p.y / iResolution.y, 0);"),
        tab("Buffer A", "buffer", &["Buffer A", "Buffer B"], "o.x = HERE(iChannel0).x - 1.; o.y = HERE(iChannel1).y;"),
        { "name": "Common", "type": "common", "code": "#define HERE(channel) texelFetch(channel, ivec2(p), 0)" },
    ]}});
    // Buffer A sees the Buffer B of the step before.
    assert_shows(&frame_of("a.json", &export.to_string(), 4), |_, y| [0.5, 0.4, 1.0 - y, 1.0]);
}

/// A white square in the top left quarter of a black picture of 16 by 8.
fn folder_with_image() -> Folder {
    let folder = Folder::new();
    let square = |x, y| if x < 8 && y < 4 { image::Rgb([255_u8; 3]) } else { image::Rgb([0; 3]) };
    image::RgbImage::from_fn(16, 8, square).save(folder.path("square.png")).unwrap();
    folder
}

#[test]
fn a_duotone_material_recolours_an_image() {
    let folder = folder_with_image();
    let code = "uniform vec3 dark, light;
        vec4 shade(Material m) { return vec4(mix(dark, light, dot(m.color.rgb, vec3(1. / 3.))), m.color.a); }";
    folder.write("duotone.glsl", code);
    folder.succeeds(
        "render duotone.glsl --size 16x8 -o a.png --set in=square.png --set dark=0,0,0.4 --set light=1,0.8,0",
    );
    assert_shows(&folder.picture("a.png"), |x, y| {
        if x < 0.5 && y < 0.5 { [1.0, 0.8, 0.0, 1.0] } else { [0.0, 0.0, 0.4, 1.0] }
    });
}

#[test]
fn shadertoy_reads_an_images_channels_as_the_file_has_them() {
    let folder = Folder::new();
    image::RgbaImage::from_pixel(4, 4, [200, 100, 50, 1].into()).save(folder.path("faint.png")).unwrap();
    folder.write("a.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p / 9.); }");
    folder.succeeds("render a.glsl --size 16x8 -o a.png --set iChannel0=faint.png");
    assert_eq!(folder.picture("a.png").pixel(5, 3), [200, 100, 50, 255]);
    let complaint = folder.fails("render a.glsl -o a.png --set iChannel0=gone.png");
    assert_eq!(complaint.matches("no such file").count(), 1, "{complaint}");

    // Any other picture is premultiplied on its way.
    let half = coded("half", "wgsl", "fn shade() -> vec4f { return vec4f(0.5, 0.25, 0.0, 0.5); }", json!({}));
    let code = "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0); }";
    let toy = coded("toy", "glsl", code, json!({ "iChannel0": { "from": "half" } }));
    assert_shows(&draw(&scene(&format!("{half}, {toy}"), "toy"), SIZE, 0.0), |_, _| [1.0, 0.5, 0.0, 1.0]);
}

#[test]
fn shadertoys_mouse_is_in_pixels_from_below_and_starts_at_zero() {
    let folder = Folder::new();
    folder
        .write("a.glsl", "void mainImage(out vec4 o, vec2 p) { o.rgb = vec3(iMouse.xy, iMouse.z - iMouse.w) / 255.; }");
    folder.succeeds("render a.glsl --size 80x40 -o a.png");
    assert_eq!(folder.picture("a.png").pixel(0, 0), [0, 0, 0, 255]);
    folder.succeeds("render a.glsl --size 80x40 -o b.png --mouse 0.25,0.25");
    assert_eq!(folder.picture("b.png").pixel(0, 0), [20, 30, 0, 255]);
}

#[test]
fn a_sign_is_zero_only_at_zero() {
    let code = "const float one = sign(4.);
        void mainImage(out vec4 o, vec2 p) { o.rgb = .5 + .5 * sign(vec3(p.x, -p.y, floor(p.x / 99.))) * normalize(p.x * one); }";
    assert_shows(&frame_of("a.glsl", code, 0), |_, _| [1.0, 0.0, 0.5, 1.0]);
}

#[test]
fn the_route_for_hardware_that_saturates_draws_the_same() {
    let mut gpu = Gpu::open().unwrap();
    Arc::get_mut(&mut gpu).unwrap().saturation = Saturation::InHardware;
    let compiler = Compiler::new(gpu, Pace::Exact);
    let code = "uniform sampler2D tex; void main() {
        float turns = 0.;
        while (turns < 3. + T) turns++;
        vec4 ramps = texture2D(tex, vUv);
        gl_FragColor = vec4(float(int(clamp(ramps.r * 8., 2., 6.))) / 8., float(uint(ramps.g * 4.)) / 4., turns / 4., 1);
    }";
    let scene = scene_over_ramps("glsl", code, "tex");
    for stage in [Stage::Fragment, Stage::Compute] {
        let settings = Settings { stage, ..Settings::new(SIZE.into()) };
        assert_shows(&Engine::new(&compiler, scene.clone(), settings).unwrap().picture(0.0).unwrap(), |x, y| {
            [(x * 8.0).clamp(2.0, 6.0).floor() / 8.0, (y * 4.0).floor() / 4.0, 0.75, 1.0]
        });
    }
}

#[test]
fn an_edge_glow_material_reads_the_images_own_pixels() {
    let folder = folder_with_image();
    let code = "uniform sampler2D image;
    vec4 shade(Material m) {
        ivec2 size = textureSize(image, 0), at = ivec2(m.uv * vec2(size));
        float edge = texelFetch(image, at, 0).r - texelFetch(image, at + ivec2(1, 0), 0).r;
        return vec4(edge, vec2(size) / 32., 1);
    }";
    folder.write("glow.glsl", code).succeeds("render glow.glsl --size 64x64 -o a.png --set image=square.png");
    assert_shows(&folder.picture("a.png"), |x, y| [f64::from((x * 16.0) as u8 == 7 && y < 0.5), 0.5, 0.25, 1.0]);
}

#[test]
fn a_materials_uv_spans_the_image_or_shape_that_it_paints() {
    let folder = folder_with_image();
    let material = coded(
        "paint",
        "glsl",
        "vec4 shade(Material m) { return vec4(m.uv, 1, 1); }",
        json!({ "in": { "from": "under" } }),
    );
    let image = json!({ "type": "image", "inputs": { "file": folder.path("square.png"), "fit": "contain" } });
    let picture = draw(&scene(&format!("\"under\": {image}, {material}"), "paint"), (32, 32), 0.0);
    assert_shows(&picture, |x, y| if (0.25..0.75).contains(&y) { [x, 2.0 * y - 0.5, 1.0, 1.0] } else { [0.0; 4] });

    let disc = r#""disc": {"type": "circle", "inputs": {"radius": 0.25}}, "under": {"type": "fill", "inputs": {"in": {"from": "disc"}}}"#;
    let picture = draw(&scene(&format!("{disc}, {material}"), "paint"), (64, 64), 0.0);
    assert_eq!(picture.pixel(10, 32), [0; 4]);
    assert!(picture.pixel(18, 32)[0] < 30 && picture.pixel(45, 32)[0] > 225 && picture.pixel(45, 32)[3] == 255);
}

const MESH: &str = "
    #ifdef VERTEX
    uniform mat4 modelViewProjectionMatrix;
    attribute vec4 position, color; attribute vec2 texcoord; varying vec2 at; varying vec4 tint;
    void main() {
        at = texcoord; tint = color; gl_PointSize = 4.;
        gl_Position = modelViewProjectionMatrix * vec4(position.xy * .5 + 8., 0, 1);
    }
    #else
    varying vec2 at; varying vec4 tint;
    void main() { gl_FragColor = vec4(at, tint.ba); }
    #endif";

#[test]
fn raw_draws_the_users_programs_over_a_grid_or_points() {
    let drawn = |inputs| draw(&scene(&coded("mesh", "raw", MESH, inputs), "mesh"), SIZE, 0.0);
    assert_shows(&drawn(json!({ "count": 25 })), |x, y| {
        let at = [2.0 * x - 0.25, 2.0 * y - 0.5];
        if at.iter().all(|at| (0.0..1.0).contains(at)) { [at[0], at[1], 1.0, 1.0] } else { [0.0; 4] }
    });
    let points = drawn(json!({ "count": 4, "topology": "points" }));
    assert_eq!(points.pixels.chunks(4).filter(|pixel| pixel[3] > 0).count(), 4 * 16);
    assert_eq!(points.pixel(40, 24), [255; 4]);
}

#[test]
fn particles_keep_their_state_and_follow_a_force_or_the_users_update() {
    let halves = |node: String, time| {
        let picture = draw(&scene(&node, "dust"), SIZE, time);
        let light = |columns: std::ops::Range<u32>| -> u32 {
            columns.flat_map(|x| (0..SIZE.1).map(move |y| (x, y))).map(|(x, y)| u32::from(picture.pixel(x, y)[3])).sum()
        };
        (light(0..32), light(32..64))
    };
    let inputs = json!({ "count": 1000, "life": 1000, "swirl": 0, "strength": 1.5, "force": [1, 0.5, 0] });
    let pushed = format!("\"dust\": {}", json!({ "type": "particles", "inputs": inputs }));
    let (left, right) = halves(pushed.clone(), 0.0);
    assert!(left > 0 && left.abs_diff(right) < left / 4, "{left} {right}");
    let (left, right) = halves(pushed, 1.0);
    assert!(left * 10 < right, "{left} {right}");

    let update = "fn update(particle: Particle, info: Info,\n pace: f32, // = -1\n) -> Particle {
        var moved = particle;
        moved.position.x += pace * info.delta;
        return moved;
    }";
    let (left, right) = halves(coded("dust", "particles", update, inputs), 1.05);
    assert!(right * 10 < left, "{left} {right}");
}

#[test]
fn uniforms_and_the_mouse_are_set_from_the_command_line() {
    let folder = Folder::new();
    let code = "\u{feff}uniform mat2 m; uniform int n; uniform bool on;\r\n\
        void main() { gl_FragColor = vec4(M, on ? (m * vec2(n, 0)).y : 0., 1); }\r\n";
    folder.write("é.FRAG", code);
    folder.succeeds("render é.FRAG --size 8x8 -o a.png --mouse 0.2,0.3 --set m=0,0.25,0,0 --set n=2 --set on=1");
    assert_shows(&folder.picture("a.png"), |_, _| [0.2, 0.7, 0.5, 1.0]);
    assert!(folder.fails("render é.FRAG -o a.png --set nn=1").contains("did you mean `n`"));
    assert!(folder.fails("render é.FRAG -o a.png --set m=1,2").contains("4 numbers"));
}

#[test]
fn check_describes_good_files_and_places_the_mistakes_of_bad_ones() {
    let folder = Folder::new();
    folder.write("half.wgsl", "const HALF = 0.5;");
    folder.write("mix.wgsl", "#include \"half.wgsl\"\nfn shade(in: vec4f, with_: vec4f, by: f32) -> vec4f { return mix(in, with_, by * HALF); }");
    folder.write("old.frag", b"// Caf\xe9\nvoid main() { gl_FragColor = vec4(1); }");
    let said = folder.succeeds("check mix.wgsl old.frag");
    for words in ["mix.wgsl: a combiner in WGSL", "input by: number", "includes half.wgsl", "old.frag: a generator"] {
        assert!(said.contains(words), "{said}");
    }

    folder.write("bad.frag", "void main() {\n    float a = 1.0\n    gl_FragColor = vec4(a);\n}");
    folder
        .write("endless.wgsl", "fn shade(uv: vec2f) -> f32 { var x = 0.0; while uv.x > 0.0 { x += 1.0; } return x; }");
    let complaint = folder.fails("check bad.frag old.frag endless.wgsl");
    for words in [
        "bad.frag:3:5: error: unexpected `gl_FragColor`",
        "2 |     float a = 1.0\n",
        "semicolon",
        "endless.wgsl:1:1: error: disabled, because a loop",
    ] {
        assert!(complaint.contains(words), "{complaint}");
    }
}

#[test]
fn isf_hears_the_spectrum_in_even_steps_and_the_waveform_round_a_half() {
    let folder = Folder::new();
    let inputs = json!({ "INPUTS": [{ "NAME": "fft", "TYPE": "audioFFT" }, { "NAME": "wave", "TYPE": "audio" }] });
    let code = isf(inputs, "gl_FragColor = vec4(IMG_THIS_PIXEL(fft).r, IMG_THIS_PIXEL(wave).r, 0, 1);");
    folder.write("a.fs", code);
    // A quarter of the way to 11 kHz.
    write_tone(&folder.path("tone.wav"), 2756, 1);
    folder.succeeds("render a.fs --size 256x1 --frame 20 --audio tone.wav -o a.png");
    let picture = folder.picture("a.png");
    let loudest = (0..256).max_by_key(|&x| picture.pixel(x, 0)[0]).unwrap();
    assert!((62..=66).contains(&loudest), "{loudest}");
    let wave: Vec<_> = (0..256).map(|x| picture.pixel(x, 0)[1]).collect();
    assert!(wave.iter().any(|&level| level > 170) && wave.iter().any(|&level| level < 85), "{wave:?}");
}

#[test]
fn play_follows_an_include_and_shows_the_last_good_version_meanwhile() {
    with_rig(|rig| {
        let (folder, screen) = (Folder::new(), rig.screen());
        let save =
            |text: &str| std::fs::rename(folder.write("new", text).path("new"), folder.path("ink.wgsl")).unwrap();
        folder.write("a.wgsl", "#include \"ink.wgsl\"\nfn shade() -> vec3f { return INK; }");
        save("const INK = vec3f(1, 0, 0);");
        let mut play = folder.command("play a.wgsl --size 32x18");
        play.env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY");
        let _obelia = Running::spawn(play.stderr(std::fs::File::create(folder.path("said")).unwrap()));
        until("it is red", || screen.corner() == [255, 0, 0]);

        save("\nconst INK = vec3f(oops);");
        until("it names the line", || std::fs::read_to_string(folder.path("said")).unwrap().contains("ink.wgsl:2:19"));
        assert_eq!(screen.corner(), [255, 0, 0]);
        save("const INK = vec3f(0, 0, 1);");
        until("it is blue", || screen.corner() == [0, 0, 255]);
    });
}
