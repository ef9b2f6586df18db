// What the shaders that draw and cull quads share.

// A quad's flags.
const FLIP_X = 1u;
const FLIP_Y = 2u;
const ADD = 4u;
const FILL = 8u;

// Where an image lies in the atlas. Each field is a pair of 16-bit numbers, for `halves`.
struct Region {
    corner: u32,
    size: u32,
    // Its page, and the index that is not drawn.
    page_and_key: u32,
    // The borders at the sides, and at the top and bottom, inside which every pixel is drawn.
    margins: u32,
}

@group(0) @binding(1) var<storage> regions: array<Region>;
