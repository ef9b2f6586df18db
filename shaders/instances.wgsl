// Looks up the quad or the shape that a vertex belongs to. One instance of a draw call is a block of them.

const BLOCK_SLOTS = 128u;
// A shape that reaches further than this is drawn as its part of the target, since clipping it would lose precision.
const LARGEST_EXACT = 16384.0;
// Round scales put pixels on the very edges of texels, where devices would round differently.
const BIAS = 1.0 / 1024.0;

@group(0) @binding(11) var instances: texture_2d<u32>;

struct BlockVertex {
    @builtin(instance_index) block: u32,
    // Each slot has four.
    @builtin(vertex_index) vertex: u32,
}

// Which of the batch's sprites it belongs to.
fn sprite_number(in: BlockVertex) -> u32 {
    return in.block * BLOCK_SLOTS + (in.vertex >> 2u);
}

// Which of its four corners it is. A slot after the last sprite has one corner four times, and so no area.
fn corner_number(in: BlockVertex) -> u32 {
    return select(0u, in.vertex & 3u, sprite_number(in) < batch.sprites);
}

fn instance_texel(number: u32) -> vec4u {
    return textureLoad(instances, table_texel(number), 0);
}

fn bytes_of(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xFFu);
}

// `Quad` on the CPU.
struct Quad {
    position: vec2f,
    source: u32,
    style: vec4u,
}

fn quad_of(in: BlockVertex) -> Quad {
    // Its three words may start anywhere in a texel.
    let start = batch.first_word + 3u * sprite_number(in);
    let first = instance_texel(start >> 2u);
    let second = instance_texel((start >> 2u) + 1u);
    let from_even_word = select(first, vec4u(first.zw, second.xy), (start & 2u) != 0u);
    let words = select(from_even_word.xyz, from_even_word.yzw, (start & 1u) != 0u);

    let position = vec2i(i32(words.x << 16u), i32(words.x)) >> vec2u(16u);
    return Quad(vec2f(position), words.y, bytes_of(words.z));
}

// `Shape` on the CPU.
struct Shape {
    corner: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
    fill_size: vec2f,
    hole_radius: f32,
    region: u32,
    style: vec4u,
}

fn shape_of(in: BlockVertex) -> Shape {
    let start = (batch.first_word >> 2u) + 3u * sprite_number(in);
    let first = bitcast<vec4f>(instance_texel(start));
    let second = bitcast<vec4f>(instance_texel(start + 1u));
    let third = instance_texel(start + 2u);
    return Shape(first.xy, first.zw, second.xy, second.zw, bitcast<f32>(third.x), third.y, bytes_of(third.z));
}

// The two columns of the matrix from scene pixels to a shape's own units.
fn inverse_axes(in: Shape) -> vec4f {
    let area = in.x_axis.x * in.y_axis.y - in.x_axis.y * in.y_axis.x;
    return vec4f(in.y_axis.y, -in.x_axis.y, -in.y_axis.x, in.x_axis.x) / area;
}

// The upright box that holds a shape of some size, with a margin in scene pixels.
struct Bounds {
    start: vec2f,
    end: vec2f,
}

fn bounds_of(in: Shape, size: vec2f, margin: f32) -> Bounds {
    let across = in.x_axis * size.x;
    let down = in.y_axis * size.y;
    return Bounds(
        in.corner + min(across, vec2f(0.0)) + min(down, vec2f(0.0)) - margin,
        in.corner + max(across, vec2f(0.0)) + max(down, vec2f(0.0)) + margin,
    );
}

fn is_exact(bounds: Bounds) -> bool {
    return all(max(-bounds.start, bounds.end) < vec2f(LARGEST_EXACT));
}

// One corner of the shape's own box, with the same margin.
fn outer_corner(in: Shape, size: vec2f, margin: f32, vertex: u32) -> vec2f {
    let inverse = inverse_axes(in);
    let own_margin = margin * (abs(inverse.xy) + abs(inverse.zw));
    let own = (size + 2.0 * own_margin) * quad_corner(vertex) - own_margin;
    return in.corner + in.x_axis * own.x + in.y_axis * own.y;
}
