// What the shaders of a scene share; it is prepended to each.

// A style's flags. A style is its palette row, its opacity, these, and the index of a fill or a silhouette.
const FLIP_X = 1u;
const FLIP_Y = 2u;
const ADD = 4u;
const FILL = 8u;
const MULTIPLY = 16u;
const DITHER = 32u;
const SILHOUETTE = 64u;
const ROUND = 128u;

// `Style::MOSTLY_OPAQUE`.
const MOSTLY_OPAQUE = 192u;

// The pipeline draws the thresholds of a fitting's pattern, and not colours.
override DRAWS_THRESHOLDS = false;

// Every pixel of every instance is drawn, so the pipeline has no `discard`.
override IS_SOLID = false;

// The kinds of `Pattern`, other than an instance's own.
const SHARED_PATTERN = 1u;
const NO_PATTERN = 2u;

const PAGE_SIDE = 2048.0;
// No index equals this.
const NO_KEY = 256u;
// Those of an image's id that are its slot and its generation, and those that are its slot.
const REGION_BITS = 0x3FFFFFFFu;
const SLOT_BITS = 0x1FFFFFu;

// `SceneUniform` on the CPU. The world and the menus each have one.
struct Scene {
    // Two over the target's size in pixels.
    pixel_to_clip: vec2f,
    // Where the scene's top left corner is on the light map, in scene pixels.
    light_offset: vec2i,
    // Scene pixels along one game pixel.
    zoom: i32,
    // How far everything is moved to the right, in scene pixels.
    shift: i32,
    // WebGL2 wants a size that is a multiple of 16 bytes.
    padding: vec2u,
}

// `BatchUniform` on the CPU, which says what each field is.
struct Batch {
    source_clip: vec4i,
    raster_reach: vec4i,
    tile_bounds: vec4i,
    tile_style: vec4u,
    camera: vec2i,
    tile_cells: vec2i,
    tile_size: vec2i,
    tile_corner: vec2i,
    tile_repeats: vec2i,
    particle_camera: vec2i,
    particle_now: i32,
    particle_fraction: i32,
    first_tile: u32,
    first_line: u32,
    raster_top: i32,
    raster_len: u32,
    pattern_corner: vec2i,
    pattern: u32,
    first_word: u32,
    sprites: u32,
    palette_len: u32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> batch: Batch;
// 256 colours across, one palette a row.
@group(0) @binding(2) var palettes: texture_2d<f32>;
// Layer 0 starts with the indices 0 to 255, which is where fills sample. The atlas's pages follow it.
@group(0) @binding(3) var pages: texture_2d_array<f32>;
@group(0) @binding(4) var nearest: sampler;
@group(0) @binding(5) var regions: texture_2d<u32>;

// Where an image lies in the atlas.
struct Region {
    corner: vec2u,
    size: vec2u,
    layer: u32,
    // The index that is not drawn.
    key: u32,
}

fn region(id: u32) -> Region {
    let packed = textureLoad(regions, table_texel(id & SLOT_BITS), 0);
    let page_and_key = halves(packed.z);
    // An image that has been freed has no size, whichever has its slot now.
    let size = select(0u, packed.y, packed.w == (id & REGION_BITS));
    return Region(halves(packed.x), halves(size), page_and_key.x + 1u, page_and_key.y);
}

// Whether an image is mirrored along each axis.
fn flips(flags: u32) -> vec2<bool> {
    return (vec2u(flags) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u);
}

// The index at a texel of an image, counted after mirroring.
fn index_in(image: Region, texel: vec2u, flags: u32) -> u32 {
    let at = image.corner + select(texel, image.size - 1u - texel, flips(flags));
    return u32(textureLoad(pages, at, image.layer, 0).r * 255.0 + 0.5);
}

// The nearest point of the target.
fn on_target(pixel: vec2f) -> vec2f {
    let corner = vec2f(f32(-scene.shift), 0.0);
    return clamp(pixel, corner, corner + round(2.0 / scene.pixel_to_clip));
}

fn to_clip(pixel: vec2f) -> vec4f {
    let from_corner = vec2f(pixel.x + f32(scene.shift), pixel.y) * scene.pixel_to_clip;
    return vec4f(from_corner.x - 1.0, 1.0 - from_corner.y, 0.0, 1.0);
}
