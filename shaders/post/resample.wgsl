// Shrinks a scene that was drawn at the next whole scale. Game pixels stay even, and only their edges blend.

fn shade(uv: vec2f) -> vec3f {
    return picture(uv);
}
