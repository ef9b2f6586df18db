// The smooth filter's second step: which way edges run, from the structure tensor of the colours.
//
// The result is the gradient's direction with its angle doubled, so that the two sides of a line agree and
// neighbours can be interpolated. It is 1 long on a straight edge, and 0 at a corner or in noise.

// Gradients are taken in a square of this many cells a side, each this many game pixels wide.
const CELLS = 4;
const CELL_PX = 0.75;
const WEIGHTS = vec4f(1.0, 2.5, 2.5, 1.0);
// Keeps the rounding of flat colour from passing for an edge.
const NOISE_FLOOR = 0.01;

fn shade(uv: vec2f) -> vec3f {
    let cell = CELL_PX / screen.view;
    let corner = uv - 0.5 * f32(CELLS) * cell;
    var above: array<vec3f, CELLS + 1>;
    for (var x = 0; x <= CELLS; x++) {
        above[x] = picture(corner + vec2f(f32(x), 0.0) * cell);
    }

    // The sums of xx, yy and xy.
    var tensor = vec3f(0.0);
    for (var y = 0; y < CELLS; y++) {
        var left = picture(corner + vec2f(0.0, f32(y + 1)) * cell);
        for (var x = 0; x < CELLS; x++) {
            let right = picture(corner + vec2f(f32(x + 1), f32(y + 1)) * cell);
            let across = above[x + 1] - above[x] + right - left;
            let down = left - above[x] + right - above[x + 1];
            tensor += WEIGHTS[x] * WEIGHTS[y] * vec3f(dot(across, across), dot(down, down), dot(across, down));
            above[x] = left;
            left = right;
        }
        above[CELLS] = left;
    }

    let doubled = vec2f(tensor.x - tensor.y, 2.0 * tensor.z) / (tensor.x + tensor.y + NOISE_FLOOR);
    return vec3f(0.5 + 0.5 * doubled, 0.0);
}
