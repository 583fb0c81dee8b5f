// What the node sets before it calls `main`. Places start at the canvas's top left.
vec2 obelia_uv, obelia_pixel, obelia_size, obelia_mouse;
vec4 obelia_mouse_pixels;
float obelia_time, obelia_delta, obelia_frame;
int obelia_pass;
bool obelia_pressed, obelia_pointed;

vec4 obelia_result = vec4(0);
bool obelia_discarded = false;

vec4 obelia_gl_FragCoord = vec4(obelia_pixel.x, obelia_size.y - obelia_pixel.y, 0.5, 1);
vec2 obelia_up = obelia_gl_FragCoord.xy / obelia_size;
vec2 obelia_mouse_down = obelia_pointed ? obelia_mouse : vec2(0);
vec2 obelia_mouse_up = obelia_pointed ? vec2(obelia_mouse.x, 1.0 - obelia_mouse.y) : vec2(0);

vec4 obelia_premultiplied(const vec4 color) {
    vec4 inside = clamp(color, 0.0, 1.0);
    return vec4(inside.rgb * inside.a, inside.a);
}

// A sampler is the number of a picture, so it can be passed anywhere. The node replaces these three bodies,
// and a driver folds their switches away once it has inlined them.
struct obelia_sampler2D { int picture; };
vec4 obelia_picture_at(const int picture, const vec2 at, const float level) { return vec4(0); }
vec4 obelia_picture_texel(const int picture, const ivec2 at, const int level) { return vec4(0); }
ivec2 obelia_picture_size(const int picture, const int level) { return ivec2(0); }

ivec2 obelia_textureSize(const obelia_sampler2D s, const int level) { return obelia_picture_size(s.picture, level); }
vec2 obelia_sides(const obelia_sampler2D s) { return vec2(obelia_textureSize(s, 0)); }
vec4 obelia_texelFetch(const obelia_sampler2D s, const ivec2 at, const int level) {
    return obelia_picture_texel(s.picture, at, level);
}
vec4 obelia_texelFetchOffset(const obelia_sampler2D s, const ivec2 at, const int level, const ivec2 by) {
    return obelia_texelFetch(s, at + by, level);
}
vec4 obelia_textureLod(const obelia_sampler2D s, const vec2 at, const float level) {
    return obelia_picture_at(s.picture, at, level);
}
// A picture stands in for a cube map as a panorama.
vec4 obelia_textureLod(const obelia_sampler2D s, const vec3 towards, const float level) {
    vec2 angles = vec2(atan(towards.z, towards.x), atan(towards.y, length(towards.xz)));
    return obelia_textureLod(s, 0.5 + angles / vec2(6.2831853, 3.1415927), level);
}
vec4 obelia_texture(const obelia_sampler2D s, const vec2 at) { return obelia_textureLod(s, at, 0.0); }
vec4 obelia_texture(const obelia_sampler2D s, const vec3 at) { return obelia_textureLod(s, at, 0.0); }
vec4 obelia_texture(const obelia_sampler2D s, const vec2 at, const float bias) { return obelia_textureLod(s, at, bias); }
vec4 obelia_texture(const obelia_sampler2D s, const vec3 at, const float bias) { return obelia_textureLod(s, at, bias); }
vec4 obelia_textureProj(const obelia_sampler2D s, const vec3 at) { return obelia_texture(s, at.xy / at.z); }
vec4 obelia_textureProj(const obelia_sampler2D s, const vec4 at) { return obelia_texture(s, at.xy / at.w); }
vec4 obelia_textureLodOffset(const obelia_sampler2D s, const vec2 at, const float level, const ivec2 by) {
    return obelia_textureLod(s, at + vec2(by) / obelia_sides(s), level);
}
vec4 obelia_textureOffset(const obelia_sampler2D s, const vec2 at, const ivec2 by) {
    return obelia_textureLodOffset(s, at, 0.0, by);
}
vec4 obelia_textureGrad(const obelia_sampler2D s, const vec2 at, const vec2 dx, const vec2 dy) {
    return obelia_textureLod(s, at, log2(max(max(length(dx * obelia_sides(s)), length(dy * obelia_sides(s))), 1.0)));
}

// WGSL has none of these, and its y runs down.
#define EACH_SIZE(F) F(float, bool, uint) F(vec2, bvec2, uvec2) F(vec3, bvec3, uvec3) F(vec4, bvec4, uvec4)
#define MISSING(T, B, U) \
    B obelia_isnan(const T x) { return B(min(max(floatBitsToUint(x) & 0x7fffffffu, U(0x7f800000u)) - 0x7f800000u, 1u)); } \
    B obelia_isinf(const T x) { return B(1u - min(floatBitsToUint(x) & 0x7fffffffu ^ 0x7f800000u, 1u)); } \
    T obelia_modf(const T x, out T whole) { whole = trunc(x); return x - whole; } \
    T obelia_dFdy(const T x) { return -dFdy(x); }
EACH_SIZE(MISSING)
// It has these for vectors only.
#define OF_VECTORS(T) \
    T obelia_reflect(const T i, const T n) { return reflect(i, n); } \
    T obelia_refract(const T i, const T n, const float ratio) { return refract(i, n, ratio); } \
    T obelia_faceforward(const T n, const T i, const T side) { return faceforward(n, i, side); }
OF_VECTORS(vec2) OF_VECTORS(vec3) OF_VECTORS(vec4)
float obelia_reflect(const float i, const float n) { return reflect(vec2(i, 0), vec2(n, 0)).x; }
float obelia_refract(const float i, const float n, const float ratio) { return refract(vec2(i, 0), vec2(n, 0), ratio).x; }
float obelia_faceforward(const float n, const float i, const float side) { return side * i < 0.0 ? n : -n; }
mat2 obelia_outerProduct(const vec2 c, const vec2 r) { return mat2(c * r.x, c * r.y); }
mat3 obelia_outerProduct(const vec3 c, const vec3 r) { return mat3(c * r.x, c * r.y, c * r.z); }
mat4 obelia_outerProduct(const vec4 c, const vec4 r) { return mat4(c * r.x, c * r.y, c * r.z, c * r.w); }
