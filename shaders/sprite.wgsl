// One instance is one sprite, tile or fill. Its pixels are indices until this shader looks them up.

const PAGE_SIDE = 2048.0;

// 256 colours across, one palette a row.
@group(0) @binding(2) var palettes: texture_2d<f32>;
@group(0) @binding(3) var pages: texture_2d_array<f32>;
@group(0) @binding(4) var nearest: sampler;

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
    // The texel and its page, then the palette's row.
    @location(0) @interpolate(linear) texel_row: vec4f,
    // The index that is not drawn, how much of the colour is added, and how much of what is behind is removed.
    @location(1) @interpolate(linear) key_weights: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, quad: Quad) -> Varyings {
    let flags = quad.style.z;
    let detail = f32(quad.style.w);
    let corner = quad_corner(vertex);

    // Layer 0 of the texture starts with the indices 0 to 255, which is where a fill samples.
    var size = vec2f(halves(quad.source));
    var texel = vec3f(detail + 0.5, 0.5, 0.0);
    var key = 256.0;
    if (flags & FILL) == 0u {
        let region = regions[quad.source];
        let flipped = (vec2u(flags) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u);
        let page_key = vec2f(halves(region.page_key));
        let extent = vec2f(halves(region.size));
        size = extent * detail;
        texel = vec3f(vec2f(halves(region.corner)) + extent * select(corner, 1.0 - corner, flipped), page_key.x + 1.0);
        key = page_key.y;
    }

    let opacity = f32(quad.style.y) / 255.0;
    return Varyings(
        to_clip(vec2f(quad.position) + size * corner),
        vec4f(texel.xy / PAGE_SIDE, texel.z + 0.5, (f32(quad.style.x) + 0.5) / 256.0),
        vec3f(key / 255.0, opacity, select(opacity, 0.0, (flags & ADD) != 0u)),
    );
}

fn look_up(in: Varyings) -> vec3f {
    let index = textureSampleLevel(pages, nearest, in.texel_row.xy, i32(in.texel_row.z), 0.0).r;
    if abs(index - in.key_weights.x) < 0.5 / 255.0 {
        discard;
    }
    return textureSampleLevel(palettes, nearest, vec2f(index * (255.0 / 256.0) + 0.5 / 256.0, in.texel_row.w), 0.0).rgb;
}

@fragment
fn opaque(in: Varyings) -> @location(0) vec4f {
    return vec4f(look_up(in), 1.0);
}

// Premultiplied, so that covering and adding share one pipeline.
@fragment
fn blended(in: Varyings) -> @location(0) vec4f {
    return vec4f(look_up(in) * in.key_weights.y, in.key_weights.z);
}
