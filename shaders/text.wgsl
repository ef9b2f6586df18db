// One instance is one glyph. It carries its own picture, at one bit a pixel.

const GLYPH_HEIGHT = 16.0;

struct Glyph {
    // In scene pixels.
    @location(0) position: vec2i,
    // Its width in the font's pixels, its zoom, and the palette row and index of its colour.
    @location(1) style: vec4u,
    // Eight rows each, of 16 bits. The highest bit of a row is its leftmost pixel.
    @location(2) upper_rows: vec4u,
    @location(3) lower_rows: vec4u,
}

// Nothing is `flat`, for the reason that `sprite.wgsl` gives. A row's 16 bits fit a float with room to spare
// for the error of interpolating it.
struct Varyings {
    @builtin(position) clip: vec4f,
    // In the font's pixels, from the glyph's corner.
    @location(0) pixel: vec2f,
    @location(1) color: vec3f,
    @location(2) rows_from_0: vec4f,
    @location(3) rows_from_4: vec4f,
    @location(4) rows_from_8: vec4f,
    @location(5) rows_from_12: vec4f,
}

fn four_rows(pairs: vec2u) -> vec4f {
    return vec4f(vec4u(halves(pairs.x), halves(pairs.y)));
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, glyph: Glyph) -> Varyings {
    let width = f32(glyph.style.x);
    let zoom = f32(glyph.style.y);
    let palette_row = glyph.style.z;
    let index = glyph.style.w;

    let pixel = vec2f(width, GLYPH_HEIGHT) * quad_corner(vertex);
    return Varyings(
        to_clip(vec2f(glyph.position) + pixel * zoom),
        pixel,
        textureLoad(palettes, vec2u(index, palette_row), 0).rgb,
        four_rows(glyph.upper_rows.xy),
        four_rows(glyph.upper_rows.zw),
        four_rows(glyph.lower_rows.xy),
        four_rows(glyph.lower_rows.zw),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Each bit of the row's number halves the choice.
    let pixel = vec2u(in.pixel);
    let upper = select(in.rows_from_0, in.rows_from_4, (pixel.y & 4u) != 0u);
    let lower = select(in.rows_from_8, in.rows_from_12, (pixel.y & 4u) != 0u);
    let four = select(upper, lower, (pixel.y & 8u) != 0u);
    let two = select(four.xy, four.zw, (pixel.y & 2u) != 0u);
    let row = u32(round(select(two.x, two.y, (pixel.y & 1u) != 0u)));
    if (row & (0x8000u >> pixel.x)) == 0u {
        discard;
    }
    return select(vec4f(in.color, 1.0), vec4f(f32(LETTERING_THRESHOLD) / 255.0), DRAWS_THRESHOLDS);
}
