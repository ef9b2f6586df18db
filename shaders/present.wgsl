// Copies a finished picture to an embedder's target. It follows `post/full_screen.wgsl`.

@group(0) @binding(0) var finished: texture_2d<f32>;

fn shade(uv: vec2f) -> vec3f {
    let size = textureDimensions(finished);
    return textureLoad(finished, min(vec2u(uv * vec2f(size)), size - 1u), 0).rgb;
}
