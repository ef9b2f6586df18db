// What the shaders of a scene share; it is prepended to each.

// `SceneUniform` on the CPU. The world and the menus each have one.
struct Scene {
    // The view's top left corner among the particles, in 1/256 game pixel.
    camera: vec2i,
    // The particles' clock, in ticks and 1/256 tick.
    now: i32,
    fraction: i32,
    // Scene pixels along one game pixel.
    zoom: i32,
    // How far everything is moved to the right, in scene pixels.
    shift: i32,
    // Two over the scene's size in pixels.
    pixel_to_clip: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;

// The low 16 bits, and the high 16.
fn halves(pair: u32) -> vec2u {
    return vec2u(pair & 0xFFFFu, pair >> 16u);
}

fn to_clip(pixel: vec2f) -> vec4f {
    let from_corner = vec2f(pixel.x + f32(scene.shift), pixel.y) * scene.pixel_to_clip;
    return vec4f(from_corner.x - 1.0, 1.0 - from_corner.y, 0.0, 1.0);
}

// (0, 0), (1, 0), (0, 1), (1, 1): a strip, or two triangles through an index buffer.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2u(vertex, vertex >> 1u) & vec2u(1u));
}
