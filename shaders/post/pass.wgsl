// What every post pass can read, a user's too.

struct Screen {
    // The picture's size in output pixels, and in game pixels.
    size: vec2f,
    view: vec2f,
    seconds: f32,
    // The rest is for the engine's own passes. `Layout` and `CrtBeam` describe it.
    zoom: f32,
    bend: vec2f,
    strength: f32,
    beam_depth: f32,
    line_pitch: f32,
    mask_pitch: f32,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var post_bilinear: sampler;
@group(0) @binding(2) var post_previous: texture_2d<f32>;
@group(0) @binding(3) var post_earlier: texture_2d<f32>;

// What the pass before this one drew.
fn picture(uv: vec2f) -> vec3f {
    return post_from_target(textureSampleLevel(post_previous, post_bilinear, uv, 0.0).rgb);
}

// The second picture that some passes read.
fn post_earlier_picture(uv: vec2f) -> vec3f {
    return post_from_target(textureSampleLevel(post_earlier, post_bilinear, uv, 0.0).rgb);
}
