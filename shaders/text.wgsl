// One instance is one glyph. It carries its own picture, at one bit a pixel.

const GLYPH_HEIGHT = 16.0;

// 256 colours across, one palette a row.
@group(0) @binding(2) var palettes: texture_2d<f32>;

struct Glyph {
    // In scene pixels.
    @location(0) position: vec2i,
    // Its width in the font's pixels, its zoom, and the palette row and index of its colour.
    @location(1) style: vec4u,
    // Eight rows each, of 16 bits. The highest bit of a row is its leftmost pixel.
    @location(2) upper_rows: vec4u,
    @location(3) lower_rows: vec4u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // In the font's pixels, from the glyph's corner.
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat, either) color: vec3f,
    @location(2) @interpolate(flat, either) upper_rows: vec4u,
    @location(3) @interpolate(flat, either) lower_rows: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, glyph: Glyph) -> Varyings {
    let width = f32(glyph.style.x);
    let zoom = f32(glyph.style.y);
    let palette_row = glyph.style.z;
    let index = glyph.style.w;

    let pixel = vec2f(width, GLYPH_HEIGHT) * quad_corner(vertex);
    let color = textureLoad(palettes, vec2u(index, palette_row), 0).rgb;
    return Varyings(to_clip(vec2f(glyph.position) + pixel * zoom), pixel, color, glyph.upper_rows, glyph.lower_rows);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Each bit of the row's number halves the choice.
    let pixel = vec2u(in.pixel);
    let eight_rows = select(in.upper_rows, in.lower_rows, (pixel.y & 8u) != 0u);
    let four_rows = select(eight_rows.xy, eight_rows.zw, (pixel.y & 4u) != 0u);
    let two_rows = halves(select(four_rows.x, four_rows.y, (pixel.y & 2u) != 0u));
    let row = select(two_rows.x, two_rows.y, (pixel.y & 1u) != 0u);
    if (row & (0x8000u >> pixel.x)) == 0u {
        discard;
    }
    return vec4f(in.color, 1.0);
}
