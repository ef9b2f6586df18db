// A shader of one's own: `palcade play saltwind --shader examples/old_film.wgsl`. Edit it as you play.

const TINT = vec3f(1.12, 0.98, 0.76);
const FRAMES_A_SECOND = 18.0;

fn noise(at: vec2f) -> f32 {
    var mixed = u32(at.x) * 0x9E3779B1u + u32(at.y) * 0x85EBCA6Bu;
    mixed = (mixed ^ (mixed >> 15u)) * 0x2C1B3C6Du;
    return f32((mixed ^ (mixed >> 13u)) & 0xFFu) / 255.0 - 0.5;
}

fn shade(uv: vec2f) -> vec3f {
    let frame = floor(screen.seconds * FRAMES_A_SECOND);
    let grey = dot(picture(uv), vec3f(0.3, 0.59, 0.11));
    let grain = 0.08 * noise(uv * screen.view + vec2f(0.0, frame % 64.0 * screen.view.y));
    let vignette = 1.0 - 1.2 * dot(uv - 0.5, uv - 0.5);
    return (grey + grain) * vignette * TINT;
}
