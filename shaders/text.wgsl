// One instance is a tile of some text, of up to 16x16 pixels. It carries its own picture, at one bit a pixel.

struct Tile {
    // In scene pixels.
    @location(0) position: vec2i,
    // Its width and height in the font's pixels, and the low and high bytes of its zoom.
    @location(1) shape: vec4u,
    @location(2) style: vec4u,
    // Eight rows each, of 16 bits. The highest bit of a row is its leftmost pixel.
    @location(3) upper_rows: vec4u,
    @location(4) lower_rows: vec4u,
}

// Nothing is `flat`, for the reason that `sprite.wgsl` gives. A row's 16 bits fit a float with room to spare
// for the error of interpolating it.
struct Varyings {
    @builtin(position) clip: vec4f,
    // In the font's pixels, from the tile's corner.
    @location(0) pixel: vec2f,
    // With its opacity.
    @location(1) color: vec4f,
    @location(2) rows_from_0: vec4f,
    @location(3) rows_from_4: vec4f,
    @location(4) rows_from_8: vec4f,
    @location(5) rows_from_12: vec4f,
}

fn four_rows(pairs: vec2u) -> vec4f {
    return vec4f(vec4u(halves(pairs.x), halves(pairs.y)));
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, tile: Tile) -> Varyings {
    let zoom = f32(tile.shape.z | (tile.shape.w << 8u));
    let palette_row = tile.style.x;
    let opacity = tile.style.y;
    let index = tile.style.w;

    // A tile with no size draws nothing.
    let is_hidden = DRAWS_THRESHOLDS && opacity < MOSTLY_OPAQUE;
    let pixel = select(vec2f(tile.shape.xy), vec2f(0.0), is_hidden) * quad_corner(vertex);
    return Varyings(
        to_clip(vec2f(tile.position) + pixel * zoom),
        pixel,
        vec4f(textureLoad(palettes, vec2u(index, palette_row), 0).rgb, f32(opacity) / 255.0),
        four_rows(tile.upper_rows.xy),
        four_rows(tile.upper_rows.zw),
        four_rows(tile.lower_rows.xy),
        four_rows(tile.lower_rows.zw),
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
    let premultiplied = vec4f(in.color.rgb * in.color.a, in.color.a);
    return select(premultiplied, vec4f(f32(LETTERING_THRESHOLD) / 255.0), DRAWS_THRESHOLDS);
}
