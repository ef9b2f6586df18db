// What the shaders that draw and cull quads share.

const FLIP_X = 1u;
const FLIP_Y = 2u;
const ADD = 4u;
const FILL = 8u;

// Pairs of 16-bit fields: x and y, width and height, page and key, and the margins round its solid core.
struct Region {
    corner: u32,
    size: u32,
    page_key: u32,
    margins: u32,
}

@group(0) @binding(1) var<storage> regions: array<Region>;
