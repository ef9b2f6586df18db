// One instance is one sprite, tile or fill. Its pixels are indices until this shader looks them up.

const PAGE_SIDE = 2048.0;
// No index equals this.
const NO_KEY = 256.0;

// 256 colours across, one palette a row.
@group(0) @binding(2) var palettes: texture_2d<f32>;
@group(0) @binding(3) var pages: texture_2d_array<f32>;
@group(0) @binding(4) var nearest: sampler;

struct Quad {
    // In scene pixels.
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
    // The texel's coordinates and its layer, then the coordinate of the palette's row.
    @location(0) @interpolate(linear) texel_and_row: vec4f,
    // The index that is not drawn, how much of the colour is added, and how much of what is behind is removed.
    @location(1) @interpolate(linear) key_and_weights: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, quad: Quad) -> Varyings {
    let palette_row = f32(quad.style.x);
    let opacity = f32(quad.style.y) / 255.0;
    let flags = quad.style.z;
    let zoom_or_index = f32(quad.style.w);
    let corner = quad_corner(vertex);

    // These are a fill's. Layer 0 of the texture starts with the indices 0 to 255, which is where it samples.
    var size = vec2f(halves(quad.source));
    var texel = vec2f(zoom_or_index + 0.5, 0.5);
    var layer = 0.0;
    var key = NO_KEY;
    if (flags & FILL) == 0u {
        let region = regions[quad.source];
        let is_flipped = (vec2u(flags) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u);
        let image_size = vec2f(halves(region.size));
        let page_and_key = vec2f(halves(region.page_and_key));
        size = image_size * zoom_or_index;
        texel = vec2f(halves(region.corner)) + image_size * select(corner, 1.0 - corner, is_flipped);
        layer = page_and_key.x + 1.0;
        key = page_and_key.y;
    }

    let removed = select(opacity, 0.0, (flags & ADD) != 0u);
    return Varyings(
        to_clip(vec2f(quad.position) + size * corner),
        vec4f(texel / PAGE_SIDE, layer + 0.5, (palette_row + 0.5) / 256.0),
        vec3f(key / 255.0, opacity, removed),
    );
}

// The colour of a pixel. One that has the key is discarded.
fn look_up(in: Varyings) -> vec3f {
    // Both of these are out of 255.
    let index = textureSampleLevel(pages, nearest, in.texel_and_row.xy, i32(in.texel_and_row.z), 0.0).r;
    let key = in.key_and_weights.x;
    if abs(index - key) < 0.5 / 255.0 {
        discard;
    }
    let column = index * (255.0 / 256.0) + 0.5 / 256.0;
    return textureSampleLevel(palettes, nearest, vec2f(column, in.texel_and_row.w), 0.0).rgb;
}

@fragment
fn opaque(in: Varyings) -> @location(0) vec4f {
    return vec4f(look_up(in), 1.0);
}

// Premultiplied, so that covering and adding share one pipeline.
@fragment
fn blended(in: Varyings) -> @location(0) vec4f {
    let added = in.key_and_weights.y;
    let removed = in.key_and_weights.z;
    return vec4f(look_up(in) * added, removed);
}
