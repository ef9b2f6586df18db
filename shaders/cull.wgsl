// Empties the quads of a crowd that later ones hide. The scene is a grid of cells: `cover` finds the last
// quad that paints all of each, and `cull` drops a quad if all of its cells have a later one.

// The side of a cell, in game pixels.
const CELL_PX = 4;
// One thread walks all of a quad's cells, so larger quads are left alone.
const MAX_CELLS = 1024;
// As a quad's source, this is the vacant region, and a fill of no size.
const NOTHING = 0u;

struct Quad {
    // Two signed 16-bit numbers.
    position: u32,
    // A sprite's region, or a fill's width and height.
    source: u32,
    // From the lowest byte: palette row, opacity, flags, and a sprite's zoom.
    style: u32,
}

@group(0) @binding(2) var<storage, read_write> quads: array<Quad>;
// For each cell, row by row, the number of the last quad that paints all of it.
@group(0) @binding(3) var<storage, read_write> last_cover: array<atomic<u32>>;

fn has_flag(quad: Quad, flag: u32) -> bool {
    return (quad.style & (flag << 16u)) != 0u;
}

fn is_opaque(quad: Quad) -> bool {
    let opacity = (quad.style >> 8u) & 0xFFu;
    return opacity == 255u && !has_flag(quad, ADD);
}

// In scene pixels.
struct Outline {
    start: vec2i,
    end: vec2i,
    // Inside these, every pixel is drawn.
    margins: vec2i,
}

fn outline_of(quad: Quad) -> Outline {
    // Shifting each half down from the top extends its sign.
    let position = bitcast<vec2i>(vec2u(quad.position << 16u, quad.position)) >> vec2u(16u);
    let start = position + vec2i(scene.shift, 0);
    if has_flag(quad, FILL) {
        return Outline(start, start + vec2i(halves(quad.source)), vec2i(0));
    }
    let zoom = quad.style >> 24u;
    let size = halves(regions[quad.source].size) * zoom;
    let margins = halves(regions[quad.source].margins) * zoom;
    return Outline(start, start + vec2i(size), vec2i(margins));
}

// In scene pixels.
fn cell_side() -> f32 {
    return f32(CELL_PX * scene.zoom);
}

// In cells. Half a pixel is taken off, so that rounding cannot add a cell to a scene that they fit exactly.
fn grid_size() -> vec2i {
    let scene_size = round(2.0 / scene.pixel_to_clip);
    return vec2i(ceil(scene_size / cell_side() - 0.5 / cell_side()));
}

// The line of the grid at or before a pixel's corner.
fn line_before(pixel: vec2i) -> vec2i {
    return clamp(vec2i(floor((vec2f(pixel) + 0.5) / cell_side())), vec2i(0), grid_size());
}

// The line at or after it.
fn line_after(pixel: vec2i) -> vec2i {
    return line_before(pixel + CELL_PX * scene.zoom - 1);
}

fn cells_between(first: vec2i, end: vec2i) -> i32 {
    let span = max(end - first, vec2i(0));
    return span.x * span.y;
}

@compute @workgroup_size(256)
fn cover(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&quads) {
        return;
    }
    // Front to back, so that most cells need only be read.
    let number = arrayLength(&quads) - 1u - id.x;
    let quad = quads[number];
    let outline = outline_of(quad);
    let first = line_after(outline.start + outline.margins);
    let end = line_before(outline.end - outline.margins);
    if !is_opaque(quad) || cells_between(first, end) > MAX_CELLS {
        return;
    }
    let width = grid_size().x;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            if atomicLoad(&last_cover[y * width + x]) < number {
                atomicMax(&last_cover[y * width + x], number);
            }
        }
    }
}

@compute @workgroup_size(256)
fn cull(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&quads) {
        return;
    }
    let outline = outline_of(quads[id.x]);
    let first = line_before(outline.start);
    let end = line_after(outline.end);
    if cells_between(first, end) > MAX_CELLS {
        return;
    }
    let width = grid_size().x;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            if atomicLoad(&last_cover[y * width + x]) <= id.x {
                return;
            }
        }
    }
    quads[id.x].source = NOTHING;
}
