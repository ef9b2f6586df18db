// A tile map is one quad. Each pixel finds its cell, and then its texel in that cell's image.

// One `TileCell` a texel.
@group(0) @binding(7) var tile_cells: texture_2d<u32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Varyings {
    let bounds = vec4f(batch.tile_bounds);
    let pixel = corner_showing(bounds.xy, bounds.zw + 1.0, vertex);
    return Varyings(to_clip(pixel), pixel);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let at = sample_at(in.pixel);
    let on_map = divide(at.source - batch.tile_corner, vec2i(scene.zoom));
    let unwrapped = divide(on_map, batch.tile_size);
    let cell = unwrapped - divide(unwrapped, batch.tile_cells) * batch.tile_cells * batch.tile_repeats;
    if HAS_RASTER && any(vec2u(cell) >= vec2u(batch.tile_cells)) {
        discard;
    }

    let packed = textureLoad(tile_cells, table_texel(batch.first_tile + u32(cell.y * batch.tile_cells.x + cell.x)), 0);
    let key = packed.w & 0xFFFFu;
    let page = (packed.w >> 16u) & 0xFFu;
    let flags = packed.w >> 24u;
    var index = key;
    if (flags & FILL) == 0u {
        let image = Region(halves(packed.x), halves(packed.y), page + 1u, key);
        let inset = vec2i(i32(packed.z << 16u), i32(packed.z)) >> vec2u(16u);
        let texel = vec2u(on_map - unwrapped * batch.tile_size - inset);
        if any(texel >= image.size) {
            discard;
        }
        index = index_in(image, texel, flags);
        if index == key {
            discard;
        }
    }
    return paint(index, batch.tile_style, at);
}
