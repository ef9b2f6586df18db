// One instance is one sprite, tile or fill. Its pixels are indices until this shader looks them up.

const FLIP_X = 1u;
const FLIP_Y = 2u;
const ADD = 4u;
const FILL = 8u;
const PAGE_SIDE = 2048.0;

// Pairs of 16-bit fields: x and y, width and height, page and key.
struct Region {
    corner: u32,
    size: u32,
    page_key: u32,
}

@group(0) @binding(3) var pages: texture_2d_array<f32>;
@group(0) @binding(4) var<storage> regions: array<Region>;

struct Quad {
    @location(0) position: vec2i,
    // A sprite's region, or a fill's width and height.
    @location(1) source: u32,
    // Palette row, opacity, flags, and a sprite's zoom or a fill's index.
    @location(2) style: vec4u,
}

// Values that are equal at all corners are interpolated all the same: a `flat` one costs Mesa's
// software rasteriser its rectangle path, and saves hardware nothing.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) texel: vec3f,
    // The palette's row, and the index that is not drawn.
    @location(1) @interpolate(linear) row_key: vec2f,
    // How much of the colour is added, and how much of what is behind is removed.
    @location(2) @interpolate(linear) weights: vec2f,
}

fn halves(pair: u32) -> vec2f {
    return vec2f(vec2u(pair & 0xFFFFu, pair >> 16u));
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, quad: Quad) -> Varyings {
    let flags = quad.style.z;
    let detail = f32(quad.style.w);
    let corner = quad_corner(vertex);

    // Layer 0 of the texture starts with the indices 0 to 255, which is where a fill samples.
    var size = halves(quad.source);
    var texel = vec3f(detail + 0.5, 0.5, 0.0);
    var key = 256.0;
    if (flags & FILL) == 0u {
        let region = regions[quad.source];
        let flipped = (vec2u(flags) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u);
        let page_key = halves(region.page_key);
        size = halves(region.size) * detail;
        texel = vec3f(halves(region.corner) + halves(region.size) * select(corner, 1.0 - corner, flipped), page_key.x + 1.0);
        key = page_key.y;
    }

    let opacity = f32(quad.style.y) / 255.0;
    return Varyings(
        to_clip(vec2f(quad.position) + size * corner),
        vec3f(texel.xy / PAGE_SIDE, texel.z),
        vec2f((f32(quad.style.x) + 0.5) / 256.0, key / 255.0),
        vec2f(opacity, select(opacity, 0.0, (flags & ADD) != 0u)),
    );
}

fn look_up(in: Varyings) -> vec4f {
    let index = textureSampleLevel(pages, nearest, in.texel.xy, i32(in.texel.z + 0.5), 0.0).r;
    if abs(index - in.row_key.y) < 0.5 / 255.0 {
        discard;
    }
    return textureSampleLevel(palettes, nearest, vec2f(index * (255.0 / 256.0) + 0.5 / 256.0, in.row_key.x), 0.0);
}

@fragment
fn solid(in: Varyings) -> @location(0) vec4f {
    return look_up(in);
}

// Premultiplied, so that covering and adding share one pipeline.
@fragment
fn blended(in: Varyings) -> @location(0) vec4f {
    return vec4f(look_up(in).rgb * in.weights.x, in.weights.y);
}
