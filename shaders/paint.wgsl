// The way from a pixel to its colour that shapes and tile maps share: the raster says which point the
// pixel shows, the caller finds the index there, the light shades that, and a palette row colours it.

// A pipeline pays only for what its batches use.
override IS_LIT = false;
override HAS_RASTER = false;
// Dithering or silhouettes.
override HAS_EFFECTS = false;

// The row of text and menus.
const UI_ROW = 255u;
// `RasterLine::FARTHEST`.
const FARTHEST = 4194304.0;

@group(0) @binding(6) var raster_lines: texture_2d<u32>;
// A level for each game pixel, where 128 is as painted.
@group(0) @binding(8) var light_map: texture_2d<u32>;
// Each index's colour, with 1 in its alpha if it glows; and `Shades::nearest`.
@group(0) @binding(9) var shade_colors: texture_2d<u32>;
@group(0) @binding(10) var nearest_indices: texture_2d<u32>;

// A pixel of the scene, and what the raster makes of it.
struct Sample {
    pixel: vec2i,
    // The pixel that it shows.
    source: vec2i,
    // The palette row that stands in for row 0.
    row: u32,
    opacity: u32,
}

fn sample_at(point: vec2f) -> Sample {
    let pixel = vec2i(floor(point));
    let number = u32(pixel.y - batch.raster_top);
    if !HAS_RASTER || number >= batch.raster_len {
        return Sample(pixel, pixel, 0u, 255u);
    }
    let texel = 2u * (batch.first_line + number);
    let start_and_step = bitcast<vec4f>(textureLoad(raster_lines, table_texel(texel), 0));
    let row_and_opacity = textureLoad(raster_lines, table_texel(texel + 1u), 0);
    let source = clamp(start_and_step.xy + start_and_step.zw * f32(pixel.x), vec2f(-FARTHEST), vec2f(FARTHEST));
    return Sample(pixel, vec2i(floor(source)), row_and_opacity.x, row_and_opacity.y);
}

// One corner of the part of the target that may show a box, which runs from `start` to `end`.
fn corner_showing(start: vec2f, end: vec2f, vertex: u32) -> vec2f {
    let reach = vec4f(batch.raster_reach);
    return on_target(select(start - reach.zw, end - reach.xy, quad_corner(vertex) != vec2f(0.0)));
}

// The game pixel that holds a scene pixel, on the grid that scrolls with the batch's camera.
fn game_pixel(pixel: vec2i) -> vec2i {
    return divide(pixel + batch.camera, vec2i(scene.zoom));
}

// The index that shows `index` in the light at a pixel. `Shades::shade` is the same.
fn shade(index: u32, pixel: vec2i) -> u32 {
    let on_map = divide(pixel + scene.light_offset, vec2i(scene.zoom));
    let light = textureLoad(light_map, clamp(on_map, vec2i(0), vec2i(textureDimensions(light_map)) - 1), 0).rgb;
    let color = textureLoad(shade_colors, vec2u(index, 0u), 0);
    let lit_cell = cube_cell(min((color.rgb * light) >> vec3u(7u), vec3u(255u)));
    let nearest_index = textureLoad(nearest_indices, table_texel(lit_cell), 0).r;
    return select(nearest_index, index, color.a != 0u || lit_cell == cube_cell(color.rgb));
}

// The premultiplied colour of an index, unless a clip or a dither leaves the pixel out.
// A fitting's pattern starts at `own_corner`, unless the batch says otherwise.
fn paint(found_index: u32, style: vec4u, at: Sample, own_corner: vec2i) -> vec4f {
    if HAS_RASTER && (any(at.source < batch.source_clip.xy) || any(at.source > batch.source_clip.zw)) {
        discard;
    }
    let flags = style.z;
    if DRAWS_THRESHOLDS {
        if (flags & (ADD | MULTIPLY)) != 0u || min(style.y, at.opacity) < MOSTLY_OPAQUE {
            discard;
        }
        let corner = select(own_corner, batch.pattern_corner, batch.pattern == SHARED_PATTERN);
        let rank = dither_rank(divide(at.source - corner, vec2i(scene.zoom)));
        let threshold = select(picture_threshold(rank), panel_threshold(rank), style.x == UI_ROW);
        return vec4f(f32(select(threshold, LETTERING_THRESHOLD, batch.pattern == NO_PATTERN)) / 255.0);
    }
    let is_dithered = HAS_EFFECTS && (flags & DITHER) != 0u;
    let coverage = min(at.opacity, select(255u, style.y, is_dithered));
    if (HAS_EFFECTS || HAS_RASTER) && dither_rank(game_pixel(at.pixel)) >= (coverage + 8u) >> 4u {
        discard;
    }

    var index = select(found_index, style.w, HAS_EFFECTS && (flags & SILHOUETTE) != 0u);
    if IS_LIT && (flags & (ADD | MULTIPLY)) == 0u && style.x != UI_ROW {
        index = shade(index, at.pixel);
    }
    let row = select(style.x, at.row, style.x == 0u);
    let color = textureLoad(palettes, vec2u(index, row), 0).rgb;
    let opacity = select(f32(style.y) / 255.0, 1.0, is_dithered);
    return vec4f(color * opacity, select(opacity, 0.0, (flags & ADD) != 0u));
}
