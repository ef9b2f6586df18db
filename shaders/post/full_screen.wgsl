// Runs a pass's `fn shade(uv: vec2f) -> vec3f` over all of the viewport.
//
// `uv` goes from 0 at the picture's top left to 1 at its bottom right. Colours are a screenshot's bytes
// divided by 255, on any target. The constant `POST_IS_SRGB` is put before this file.

// An sRGB texture decodes what is read from it, and encodes what is written. These two cancel that.
fn post_from_target(color: vec3f) -> vec3f {
    if !POST_IS_SRGB {
        return color;
    }
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn post_to_target(color: vec3f) -> vec3f {
    if !POST_IS_SRGB {
        return color;
    }
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

struct PostVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> PostVaryings {
    // The four vertices of a strip are the corners of the viewport.
    let uv = vec2f(vec2u(corner, corner >> 1u) & vec2u(1u));
    return PostVaryings(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: PostVaryings) -> @location(0) vec4f {
    return vec4f(post_to_target(saturate(shade(in.uv))), 1.0);
}
