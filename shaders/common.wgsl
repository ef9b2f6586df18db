// Small functions that read no binding.

// The width of a `TableTexture`.
const TABLE_COLUMNS = 1024u;

// Where an item of a table is in its texture. WebGL2 has no storage buffers.
fn table_texel(number: u32) -> vec2u {
    return vec2u(number % TABLE_COLUMNS, number / TABLE_COLUMNS);
}

// The low 16 bits, and the high 16.
fn halves(pair: u32) -> vec2u {
    return vec2u(pair & 0xFFFFu, pair >> 16u);
}

// (0, 0), (1, 0), (0, 1), (1, 1): a strip, or two triangles through an index buffer.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2u(vertex, vertex >> 1u) & vec2u(1u));
}

// Rounds down. Neither GPUs nor vector units divide integers, so it goes by way of floats.
fn divide(value: vec2i, divisor: vec2i) -> vec2i {
    return vec2i(floor((vec2f(value) + 0.5) / vec2f(divisor)));
}

const DITHER_PERIOD_PX = 4;

// From 0 to 15: a pixel's place in a 4x4 Bayer matrix.
fn dither_rank(pixel: vec2i) -> u32 {
    let y = u32(pixel.y);
    let diagonal = u32(pixel.x) ^ y;
    return ((diagonal & 1u) << 3u) | ((y & 1u) << 2u) | (diagonal & 2u) | ((y & 2u) >> 1u);
}

// `fitting.rs` explains these. A texture of thresholds holds each as a byte, and 0 where nothing has set one.
const THRESHOLD_STEPS = 36u;
const LETTERING_THRESHOLD = 9u;

fn picture_threshold(rank: u32) -> u32 {
    return 3u + 2u * rank;
}

fn panel_threshold(rank: u32) -> u32 {
    return 9u + rank;
}

// The number of the colour cube's cell that has a colour.
fn cube_cell(color: vec3u) -> u32 {
    let cell = color >> vec3u(3u);
    return cell.r | (cell.g << 5u) | (cell.b << 10u);
}
