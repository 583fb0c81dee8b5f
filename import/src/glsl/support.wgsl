fn straight_color(color: vec4f) -> vec4f {
    return vec4f(straight(color), color.a);
}

fn straightened(color: vec4f, is_straight: bool) -> vec4f {
    return select(straight_color(color), color, is_straight);
}

// Transparent black outside the picture.
fn texel_from_top(picture: Texture, texel: vec2i, level: i32) -> vec4f {
    let found = clamp(level, 0, i32(textureNumLevels(picture)) - 1);
    let inside = clamp(texel, vec2i(0), vec2i(textureDimensions(picture, found)) - 1);
    return select(vec4f(), textureLoad(picture, inside, found), all(inside == texel));
}

fn texel_from_bottom(picture: Texture, texel: vec2i, level: i32) -> vec4f {
    return texel_from_top(picture, vec2i(texel.x, i32(textureDimensions(picture, level).y) - 1 - texel.y), level);
}

// Shaders expect even steps up to 11 kHz. Ours are logarithmic, from 20 Hz to 20 kHz.
fn spectrum_at(spectrum: Texture, fraction: f32) -> f32 {
    let place = log(max(fraction * 11025.0 / 20.0, 1.0)) / log(1000.0);
    return textureSampleLevel(spectrum, linear_clamp, vec2f(place, 0.5), 0.0).x;
}

// Silence is a half.
fn waveform_at(waveform: Texture, fraction: f32) -> f32 {
    return 0.5 + 0.5 * textureSampleLevel(waveform, linear_clamp, vec2f(fraction, 0.5), 0.0).x;
}

fn wedge_area(first: vec2f, second: vec2f) -> f32 {
    return first.x * second.y - first.y * second.x;
}

// How much each corner of a triangle weighs at `at`, all in clip space. Zeros outside it.
fn triangle_weights(first: vec4f, second: vec4f, third: vec4f, at: vec2f) -> vec3f {
    let a = first.xy / first.w - at;
    let b = second.xy / second.w - at;
    let c = third.xy / third.w - at;
    let areas = vec3f(wedge_area(b, c), wedge_area(c, a), wedge_area(a, b));
    let weights = areas / vec3f(first.w, second.w, third.w);
    let inside = all(areas / dot(areas, vec3f(1.0)) >= vec3f(-1e-6));
    return select(vec3f(), weights / dot(weights, vec3f(1.0)), inside);
}

// The same for a strip of two triangles. The second is drawn over the first.
fn quad_weights(corners: array<vec4f, 4>, at: vec2f) -> vec4f {
    let second = triangle_weights(corners[1], corners[2], corners[3], at);
    return select(vec4f(triangle_weights(corners[0], corners[1], corners[2], at), 0.0), vec4f(0.0, second), any(second != vec3f()));
}
