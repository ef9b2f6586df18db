// What the shaders of a scene share; it is prepended to each.

struct Scene {
    // The moment at which particles are evaluated. Lengths are in 1/256 game pixel.
    camera: vec2i,
    now: i32,
    fraction: i32,
    zoom: i32,
    // Two over the scene's size in pixels.
    pixel_to_clip: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;


fn halves(pair: u32) -> vec2u {
    return vec2u(pair & 0xFFFFu, pair >> 16u);
}

fn to_clip(pixel: vec2f) -> vec4f {
    let unit = pixel * scene.pixel_to_clip;
    return vec4f(unit.x - 1.0, 1.0 - unit.y, 0.0, 1.0);
}

// (0, 0), (1, 0), (0, 1), (1, 1): a strip, or two triangles through an index buffer.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2u(vertex, vertex >> 1u) & vec2u(1u));
}
