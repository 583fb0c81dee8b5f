//! Shaders become nodes, and mistakes are reported where they were made. `tests/end_to_end` checks the pixels.

use std::{fs, path::Path};

use obelia_graph::{Code, InputKind, Range};
use obelia_import::shader::{Compiled, Diagnostic, Dialect, Language, compile};
use obelia_nodes::Param;

fn inline(language: Language, text: &str) -> Result<Compiled, Vec<Diagnostic>> {
    compile(language, &Code::Inline(text.into()), Path::new("")).outcome
}

#[track_caller]
fn node(language: Language, text: &str) -> Compiled {
    inline(language, text).unwrap_or_else(|diagnostics| panic!("{:#}", diagnostics[0]))
}

#[track_caller]
fn mistake(language: Language, text: &str) -> Diagnostic {
    inline(language, text).err().expect("a mistake").remove(0)
}

fn ports(node: &Compiled) -> Vec<&str> {
    node.definition.node_type.inputs.iter().map(|input| input.name.as_str()).collect()
}

fn wgsl_of(node: &Compiled) -> &str {
    &node.definition.shader().unwrap().unit.text
}

fn in_main_image(body: &str) -> String {
    format!("void mainImage(out vec4 o, vec2 p) {{\n{body}\n}}")
}

#[test]
fn the_dialect_is_recognised_from_the_text() {
    for (dialect, text) in [
        (Dialect::Shadertoy, "// no main() here\nvoid mainImage(out vec4 o, in vec2 p) { o = vec4(iTime); }"),
        (Dialect::Shadertoy, "#define mainImage(o, p) o = vec4(p, iMouse.xy)"),
        (Dialect::Plain, "// not mainImage\nvoid main() { gl_FragColor = vec4(R, M) * T; }"),
        (
            Dialect::Plain,
            "#version 300 es\nprecision highp float;\nin vec2 at; out vec4 c; void main() { c = at.xyxy; }",
        ),
        (Dialect::Isf, "\u{feff}/*{\r\n}*/\r\nvoid main() { gl_FragColor = vec4(TIME); }"),
        (Dialect::Material, "vec4 shade(Material m) { return m.color; }"),
        (Dialect::Function, "vec2 wobble(vec2 uv, float by) { return uv + by * hydra_noise(uv, time) * PI; }"),
    ] {
        assert_eq!(node(Language::Glsl, text).dialect, dialect, "{text}");
    }
}

#[test]
fn uniforms_become_typed_inputs() {
    let node = node(
        Language::Glsl,
        "uniform float rings; // = 8 in 0..40: Rings from centre to edge.
        uniform highp int count = 3, unused; // in pixels
        uniform bool filter;
        uniform vec3 tint; // = #ff8000
        uniform mat2 turn;
        uniform vec2 spots[2];
        uniform sampler2D texture;
        uniform float u_time;
        void main() { gl_FragColor = texture2D(texture, turn * spots[count]) * (filter ? rings : tint.x); }",
    );
    assert_eq!(ports(&node), ["texture", "rings", "count", "unused", "filter", "tint", "turn", "spots_0", "spots_1"]);
    let input = |name| node.definition.node_type.input_spec(name).unwrap();
    assert_eq!(input("rings").kind, InputKind::Number { default: 8.0, range: Range { min: 0.0, max: 40.0 } });
    assert_eq!(input("rings").help, "Rings from centre to edge.");
    assert_eq!(input("unused").help, "in pixels");
    std::assert_matches!(input("count").kind, InputKind::Integer { default: 3.0, .. });
    std::assert_matches!(input("filter").kind, InputKind::Toggle { default: false });
    std::assert_matches!(input("tint").kind, InputKind::Color { default: [1.0, _, 0.0, 1.0] });
    std::assert_matches!(&input("turn").kind, InputKind::Vector { default, .. } if *default == [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(input("texture").kind, InputKind::Picture);
}

#[test]
fn a_function_is_a_node_of_any_kind() {
    let warp = node(Language::Glsl, "vec2 push(vec2 uv, vec4 with, float amount) { return uv + with.xy * amount; }");
    assert_eq!(ports(&warp), ["in", "with", "amount", "bypass"]);
    let color = node(Language::Glsl, "vec4 grey(vec4 in_) { return vec4(luminance(in_.rgb)); }");
    assert_eq!(ports(&color), ["in", "bypass"]);
}

#[test]
fn an_isf_filter_that_reads_its_own_pixel_needs_no_texture() {
    let textures = |reading: &str| {
        let header = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/"#;
        let node = node(Language::Glsl, &format!("{header} void main() {{ gl_FragColor = {reading}; }}"));
        let params = &node.definition.shader().unwrap().stages[0].params;
        params.iter().filter(|param| matches!(param, Param::Texture(_))).count()
    };
    assert_eq!(textures("IMG_THIS_PIXEL(inputImage)"), 0);
    assert_eq!(textures("IMG_NORM_PIXEL(inputImage, isf_FragNormCoord.yx)"), 1);
}

#[test]
fn the_author_and_licence_are_kept() {
    let node = node(Language::Glsl, &format!("// Waves, 2024\n/* Licence: MIT */\n{}", in_main_image("o = vec4(1);")));
    assert!(node.definition.node_type.help.contains("Waves, 2024 Licence: MIT"));
    assert!(wgsl_of(&node).contains("// Licence: MIT"));
}

#[test]
fn old_and_golfed_glsl_translates() {
    for text in [
        "float round(float x) { return floor(x + .5); } mat2 inverse(mat2 m) { return m; }
         float distance(vec2 a, vec2 b) { return 1.; }
         void main() { float sample = round(T); gl_FragColor = vec4(inverse(mat2(sample))[0], distance(R, M), 1); }",
        "#define J(a, b) a ## b\n#if defined(J) && !defined X && 2 * 3 > 5\nvoid J(ma, in)() { gl_FragColor.r = 1./0.; }\n#endif",
        "struct Ray { vec3 from, to; }; vec4 read(sampler2D s, Ray r) { if (r.to.x > 0.) discard; return texture(s, r.from); }
         void mainImage(out vec4 o, vec2 p) { struct In { float a; }; Ray r; o = read(iChannel2, r) * iChannelResolution[1].x; }",
        "void main() { float w; int n = int(T); switch (n) { case 0: w = modf(T, w); case 1: case 2: w += abs(T); break;
         default: w = float(isnan(T) || any(isinf(R))); } gl_FragColor = vec4(outerProduct(R, M)) * w * float(n % 3); }",
        "const vec3 UP = normalize(vec3(1)); void main() { gl_FragColor.rgb = reflect(UP, UP) * reflect(T, normalize(T)); }",
        "float luminance(float x) { return x; } const float PI = 3.; float R = 2.; void main() { gl_FragColor.x = luminance(PI * R); }",
    ] {
        node(Language::Glsl, text);
    }
}

#[test]
fn mistakes_are_placed_in_the_users_own_text() {
    for (text, place, words) in [
        (in_main_image("    o = vec4(missing);"), (2, 14), "`missing` is not declared"),
        (in_main_image("o = texture(iChannel0, 1.);"), (2, 5), "no function `texture` takes"),
        (in_main_image("vec3 c = p;"), (2, 6), "'vec2' to 'vec3'"),
        (in_main_image("if (p.x > 0.) {"), (1, 36), "`{` is never closed"),
        (in_main_image("o = vec4(sin(p.x);"), (2, 9), "`(` is never closed"),
        (format!("#define HALF(x) (x / tw0)\n{}", in_main_image("o.x = HALF(1.);")), (1, 22), "`tw0`"),
        ("\nvoid mainImage(vec2 p) {}".into(), (2, 6), "`mainImage`"),
        ("uniform float a; // = many\nvoid main() {}".into(), (1, 15), "can't read `= many` beside `a`"),
        ("/*{\n \"INPUTS\": [ oops ]\n}*/ void main() {}".into(), (2, 14), "JSON"),
        ("#if 1\nvoid main() {}".into(), (1, 2), "no `#endif`"),
        ("void main() {}\nfloat last = 1.".into(), (2, 14), "ends too soon"),
        ("float f(float x) { return f(x); }\nvoid main() { f(1.); }".into(), (2, 6), "Recursion"),
    ] {
        let found = mistake(Language::Glsl, &text);
        assert_eq!((found.line, found.column), place, "{found:#}");
        assert!(found.message.contains(words) && !found.message.contains("obelia"), "{found:#}");
    }
}

#[test]
fn wgsl_that_is_no_node_says_why() {
    for (text, words) in [
        ("fn shade() -> vec4f { return vec3f(1); }", "expected `vec4<f32>`, found `vec3<f32>`"),
        ("struct Info { all: array<f32, 50> }\nfn shade(info: Info) -> f32 { return 1.0; }", "own type `Info`"),
        ("fn p() -> mat2x2f { return mat2x2f(); }\nfn shade(p: Texture) -> f32 { return 1.0; }", "a pass can't give"),
        ("fn p(a: vec4f) -> f32 { return 1.0; }\nfn shade(p: Texture, a: f32) -> f32 { return a; }", "another type"),
    ] {
        let found = mistake(Language::Wgsl, text);
        assert!(found.message.contains(words), "{found:#}");
    }
}

#[test]
fn shaders_are_told_from_sketches_and_patches() {
    let language = |text| Language::of_file(Path::new("-"), text);
    assert_eq!(language("// It's mine\nfn shade() -> f32 { return 1.0; }"), Some(Language::Wgsl));
    assert_eq!(language("/*{}*/ void main() {}"), Some(Language::Glsl));
    assert_eq!(language(r#"{"renderpass": []}"#), Some(Language::Glsl));
    assert_eq!(language("setFunction({ glsl: `float f(vec2 p) { return 1.; }` })\nosc().out()"), None);
    assert_eq!(language(r#"{"obelia": 1, "nodes": {"renderpass": {"type": "glsl", "code": "void main() {}"}}}"#), None);
}

#[test]
fn a_missing_semicolon_shows_the_line_before() {
    for (language, text) in [
        (Language::Glsl, in_main_image("  float a = 1.\n  o = vec4(a);")),
        (Language::Glsl, in_main_image("  o = vec4(1)")),
        (Language::Glsl, "\nuniform float a\nuniform float b;\nvoid main() {}".into()),
        (Language::Wgsl, "fn shade(uv: vec2f) -> vec4f {\n  let a = 1.0\n  return vec4f(a);\n}".into()),
    ] {
        let found = mistake(language, &text);
        assert_eq!((found.line, found.unfinished.as_ref().map(|(line, _)| *line)), (3, Some(2)), "{found:#}");
        assert!(format!("{found:#}").contains("semicolon"));
    }
}

#[test]
fn includes_are_relative_read_once_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib é")).unwrap();
    for (language, half, shade) in [
        (Language::Wgsl, "fn half() -> f32 { return 0.5; }", "fn shade() -> f32 { return half(); }"),
        (Language::Glsl, "float half() { return 0.5; }", "float shade() { return half(); }"),
    ] {
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        let run = || compile(language, &Code::File("main".into()), folder.path());
        write("main", &format!("#include \"lib é/a\"\n#include \"lib é/b\"\n{shade}"));
        write("lib é/a", "#include \"b\"");
        write("lib é/b", half);
        assert!(run().outcome.is_ok());
        assert_eq!(run().files.len(), 3);

        for (text, words) in [("#include \"a\"", "form a loop"), ("#include \"gone\"", "can't read"), ("? ?;", "")] {
            write("lib é/b", &format!("\n{text}"));
            let found = run().outcome.err().unwrap().remove(0);
            assert!(found.file.ends_with('b') && found.line == 2 && !found.in_own_text, "{found:#}");
            assert!(found.message.contains(words), "{found:#}");
        }
    }
}

fn is_metered(language: Language, text: &str) -> bool {
    wgsl_of(&node(language, text)).contains("loop_goes_on")
}

#[test]
fn only_loops_that_might_not_end_use_fuel() {
    let glsl = |code| is_metered(Language::Glsl, &in_main_image(code));
    assert!(!glsl("for (int i = 0; i < 100; i++) for (float j = 4.; j > 0.; j -= .5) o += sin(o + j);"));
    assert!(!glsl("int n = 3; for (int i = -n; i <= n; i++) for (float j = 0.; j < float(n); j++) o += j;"));
    assert!(glsl("int n = 3; for (int i = 0; i < n; i++) n++;"));
    assert!(glsl("int by; if (p.x > 9.) by = 1; for (int i = 0; i < 9; i += by) o += 1.;"));
    assert!(glsl("while (p.x > 0.) o += 1.;"));
    assert!(glsl("for (int i = 0; i < 100; i++) i--;"));
    assert!(glsl("for (uint i = 9u; i >= 0u; i--) o += 1.;"));
    assert!(glsl("for (int i = 0; i < 9999; i++) for (int j = 0; j < 9999; j++) o += sin(o);"));
    let wgsl = |code| is_metered(Language::Wgsl, &format!("fn shade() -> f32 {{ var x = 0.0; {code} return x; }}"));
    assert!(!wgsl("for (var i = 0; i < 8; i++) { x += 1.0; }"));
    assert!(wgsl("var by: i32; let early = by; by = 1; for (var i = 0; i < 8; i += early) { x += 1.0; }"));
    assert!(wgsl("loop { x += 1.0; }"));

    assert!(!glsl("for (float i; i++ < 1e2;) o += i;"));
    assert!(!glsl("vec4 i; for (; i.x++ * .01 < 1.;) o += i;"));
    assert!(!glsl("int i = 9; while (0 < i) { o += 1.; i--; }"));
    assert!(!glsl("int i = 0; do { if (p.x > o.x) continue; o += 1.; } while (++i < 9);"));
    assert!(glsl("int i = 0; while (i < 9) { if (p.x > 0.) continue; i++; }"));
    assert!(glsl("for (int i = 0; ; i++) { if (p.x > 0.) continue; if (i > 9) break; }"));
    assert!(glsl("for (float i; i++ * -.01 < 1.;) o += i;"));
    assert!(glsl("for (float i = 9e5; i < 900001.; i += .01) o += i;"));
    assert!(glsl("float big = 1e5, bigger = 100000.001; for (float i; i < 1.; i += bigger - big) o += i;"));
    assert!(glsl("for (vec2 i; i.x < 9.; i.x++) i[int(p.x)] = 0.;"));
    assert!(glsl("int by = 1; for (int j = 0; j < 2; j++) { for (int i = 0; i < 9; i += by) o += 1.; by = 0; }"));
}

#[test]
fn a_loop_needs_no_fuel_if_every_call_gives_it_the_same_count() {
    let sum =
        "float sum(inout int by, inout int other) { float s; for (int i = 0; i < 9; i += by) other++; return s; }";
    let glsl = |code| is_metered(Language::Glsl, &format!("{sum}\n{}", in_main_image(code)));
    assert!(!glsl("int by = 1, other; o += sum(by, other);"));
    assert!(glsl("int by = 1, none = 0; o += sum(by, none) + sum(none, by);"));
    assert!(glsl("int by = int(p.x), other; o += sum(by, other);"));

    let wgsl = |code: &str| is_metered(Language::Wgsl, code);
    let sum = "fn sum(by: ptr<function, i32>, other: ptr<function, i32>) { for (var i = 0; i < 9; i += *by) { *other = 0; } }";
    assert!(!wgsl(&format!("{sum} fn shade() -> f32 {{ var a = 1; var b = 1; sum(&a, &b); return 0.0; }}")));
    assert!(wgsl(&format!("{sum} fn shade() -> f32 {{ var a = 1; sum(&a, &a); return 0.0; }}")));
    // A pass is also called with its input's value.
    let pass = "fn counted(by: f32) -> f32 { var x = 0.0; while x < 9.0 { x += by; } return x; }";
    assert!(!wgsl(&format!("{pass} fn shade() -> f32 {{ return counted(1.0); }}")));
    let reader =
        "fn shade(\nt: Texture, // from counted\n) -> f32 { return counted(1.0) + textureLoad(t, vec2i(), 0).x; }";
    assert!(wgsl(&format!("{pass} {reader}")));
}

#[test]
fn code_that_would_swamp_a_compiler_is_refused() {
    let doubled = |line: fn(usize) -> String| (1..60).map(line).collect::<String>();
    let macros = doubled(|n| format!("#define M{n} M{0} M{0}\n", n - 1));
    let calls = doubled(|n| format!("float f{n}(float x) {{ return f{0}(f{0}(x)); }}\n", n - 1));
    for (text, words) in [
        (format!("{macros}void main() {{ M59 }}"), "too much code"),
        (format!("float f0(float x) {{ return x; }}\n{calls}"), "too much code"),
        (in_main_image(&format!("o.x = {}1.{};", "(".repeat(9999), ")".repeat(9999))), "too deeply"),
        (in_main_image("float all[99999999]; o.x = all[iFrame];"), "at most"),
    ] {
        assert!(mistake(Language::Glsl, &text).message.contains(words), "{words}");
    }
    let sum = format!("fn shade(x: f32) -> f32 {{ return x{}; }}", " + x".repeat(5000));
    let ladder =
        format!("fn shade(x: bool) -> f32 {{ {}{{}} return 1.0; }}", "if x { return 0.0; } else ".repeat(5000));
    for text in [sum, ladder] {
        assert!(mistake(Language::Wgsl, &text).message.contains("too long"));
    }
    let bound = "@group(1) @binding(0) var<uniform> own: f32;\nfn shade() -> f32 { return own; }";
    assert!(mistake(Language::Wgsl, bound).message.contains("binds nothing"));
}
