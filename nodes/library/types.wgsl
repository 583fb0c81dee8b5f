// The types of a node's parameters and results.

// Where the canvas lies in `uv`, and its size in pixels.
struct Canvas { extent: vec2f, pixels: vec2f }

struct Info {
    // Seconds since the scene started, wrapped every hour.
    time: f32,
    frame: f32,
    // Beats, wrapped at 1024.
    beat: f32,
    // The length of a step in seconds.
    delta: f32,
    resolution: vec2f,
    // Fractions of the canvas from the top left.
    mouse: vec2f,
    pressed: bool,
    // False until the pointer has been over the picture.
    pointed: bool,
}

// A speed, integrated over time.
struct Speed { phase: f32 }

// The first `count` stops are a palette. The rest repeat its last colour.
struct Colors { count: f32, stops: array<vec4f, 8> }

// Negative distances are inside. `uv` spans the shape's own box; `along` runs 0..1 round or along its outline.
struct Shape { distance: f32, uv: vec2f, along: f32 }

struct Solid { distance: f32 }

// Where `uv` lies, in pixels from the top left.
alias Pixel = vec2f;

// The pointer in pixels from the bottom left, then the same with y negated while it is pressed: Shadertoy's `iMouse`.
alias MousePixels = vec4f;

// Whether the colours of an `original straight` texture are not multiplied by their alpha.
alias IsStraight = bool;

alias Choice = u32;
alias Texture = texture_2d<f32>;

// Read by the engine, not by the shader.
alias Text = f32;
alias File = f32;
