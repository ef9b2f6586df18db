// Empties the quads of a crowd that later ones hide. The scene is a grid of cells: `cover` finds the last
// quad that paints all of each, and `cull` drops a quad if all of its cells have a later one.

// In game pixels.
const CELL = 4;
// One thread walks all of a quad's cells, so larger quads are left alone.
const MAX_CELLS = 1024;

struct Quad {
    position: u32,
    source: u32,
    // Palette row, opacity, flags, and zoom, a byte each.
    style: u32,
}

@group(0) @binding(2) var<storage, read_write> quads: array<Quad>;
// Row by row.
@group(0) @binding(3) var<storage, read_write> last_over: array<atomic<u32>>;

// In scene pixels.
struct Outline {
    start: vec2i,
    end: vec2i,
    margins: vec2i,
}

fn outline_of(quad: Quad) -> Outline {
    // Shifting each half down from the top extends its sign.
    let position = bitcast<vec2i>(vec2u(quad.position << 16u, quad.position)) >> vec2u(16u);
    let start = position + vec2i(scene.shift, 0);
    if (quad.style & (FILL << 16u)) != 0u {
        return Outline(start, start + vec2i(halves(quad.source)), vec2i(0));
    }
    let zoom = quad.style >> 24u;
    let size = halves(regions[quad.source].size) * zoom;
    return Outline(start, start + vec2i(size), vec2i(halves(regions[quad.source].margins) * zoom));
}

fn cell_side() -> f32 {
    return f32(CELL * scene.zoom);
}

fn grid() -> vec2i {
    return vec2i(ceil(round(2.0 / scene.pixel_to_clip) / cell_side() - 0.5 / cell_side()));
}

// The line of the grid at or before a pixel's corner.
fn line_before(pixel: vec2i) -> vec2i {
    return clamp(vec2i(floor((vec2f(pixel) + 0.5) / cell_side())), vec2i(0), grid());
}

fn line_after(pixel: vec2i) -> vec2i {
    return line_before(pixel + CELL * scene.zoom - 1);
}

fn count_between(first: vec2i, end: vec2i) -> i32 {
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
    let is_opaque = (quad.style & (0xFF00u | (ADD << 16u))) == 0xFF00u;
    if !is_opaque || count_between(first, end) > MAX_CELLS {
        return;
    }
    let width = grid().x;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            if atomicLoad(&last_over[y * width + x]) < number {
                atomicMax(&last_over[y * width + x], number);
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
    if count_between(first, end) > MAX_CELLS {
        return;
    }
    let width = grid().x;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            if atomicLoad(&last_over[y * width + x]) <= id.x {
                return;
            }
        }
    }
    // That is the vacant region, and a fill of no size.
    quads[id.x].source = 0u;
}
