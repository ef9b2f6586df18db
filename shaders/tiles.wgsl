// A tile map is one quad. Each pixel finds its cell, and then its texel in that cell's image.

// One `TileCell` a texel.
@group(0) @binding(7) var tile_cells: texture_2d<u32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
    // Where that is among the cells, before any wrapping. With no raster, it saves a pixel three divisions.
    @location(1) in_cells: vec2f,
}

fn to_cells(point: vec2f) -> vec2f {
    return (point - vec2f(batch.tile_corner)) / vec2f(batch.tile_size * scene.zoom);
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Varyings {
    let bounds = vec4f(batch.tile_bounds);
    let pixel = corner_showing(bounds.xy, bounds.zw + 1.0, vertex);
    return Varyings(to_clip(pixel), pixel, to_cells(pixel));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let at = sample_at(in.pixel);
    var unwrapped = vec2i(floor(in.in_cells));
    var within = vec2i(fract(in.in_cells) * vec2f(batch.tile_size));
    if HAS_RASTER {
        let on_map = divide(at.source - batch.tile_corner, vec2i(scene.zoom));
        unwrapped = divide(on_map, batch.tile_size);
        within = on_map - unwrapped * batch.tile_size;
    }
    let cell = unwrapped - divide(unwrapped, batch.tile_cells) * batch.tile_cells * batch.tile_repeats;

    // Every read is made, from somewhere valid, and one `discard` at the end decides.
    let is_on_map = !HAS_RASTER || all(vec2u(cell) < vec2u(batch.tile_cells));
    let number = batch.first_tile + select(0u, u32(cell.y * batch.tile_cells.x + cell.x), is_on_map);
    let packed = textureLoad(tile_cells, table_texel(number), 0);
    let image = Region(halves(packed.x), halves(packed.y), ((packed.w >> 16u) & 0xFFu) + 1u, packed.w & 0xFFFFu);
    let flags = packed.w >> 24u;
    let inset = vec2i(i32(packed.z << 16u), i32(packed.z)) >> vec2u(16u);
    let texel = vec2u(within - inset);
    let is_on_image = all(texel < image.size);
    let index = index_in(image, select(vec2u(0u), texel, is_on_image), select(0u, flags, is_on_image));

    // A filled cell has its index in place of a key.
    let is_filled = (flags & FILL) != 0u;
    if !IS_SOLID && (!is_on_map || !(is_filled || (is_on_image && index != image.key))) {
        discard;
    }
    return paint(select(index, image.key, is_filled), batch.tile_style, at, batch.pattern_corner);
}
