// The CRT's passes add up light, not bytes. A gamma of 2 is near enough, and cheap.

fn light_of(color: vec3f) -> vec3f {
    return color * color;
}

fn color_of(light: vec3f) -> vec3f {
    return sqrt(light);
}
