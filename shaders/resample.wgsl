// Shrinks a scene that was drawn at the next whole scale. Game pixels stay even, and only their edges blend.

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Varyings {
    // The four vertices of a strip are the corners of the viewport.
    let uv = vec2f(vec2u(vertex, vertex >> 1u) & vec2u(1u));
    return Varyings(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return textureSampleLevel(scene, bilinear, in.uv, 0.0);
}
