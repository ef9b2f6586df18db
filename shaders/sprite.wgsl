// Plain upright sprites and boxes.

struct Varyings {
    @builtin(position) clip: vec4f,
    // On the atlas's page, from 0 to 1.
    @location(0) @interpolate(linear) point: vec2f,
    @location(1) @interpolate(linear) lookup: vec3f,
    @location(2) @interpolate(linear) weights: vec2f,
}

@vertex
fn vertex(in: BlockVertex) -> Varyings {
    let quad = quad_of(in);
    let is_fill = (quad.style.z & FILL) != 0u;
    var image = region(quad.source);
    var size = vec2f(image.size) * f32(scene.zoom);
    if is_fill {
        image = Region(vec2u(0u), vec2u(0u), 0u, NO_KEY);
        size = vec2f(halves(quad.source));
    }

    // One clipped triangle costs Mesa's software rasteriser its rectangle path for the whole block.
    let pixel = on_target(quad.position + size * quad_corner(corner_number(in)));
    let own = (pixel - quad.position) / f32(scene.zoom);
    let in_image = vec2f(image.corner) + select(own, vec2f(image.size) - own, flips(quad.style.z));
    let texel = select(in_image, vec2f(f32(quad.style.w) + 0.5, 0.5), is_fill);
    return Varyings(to_clip(pixel), texel / PAGE_SIDE, lookup_of(image, quad.style), weights_of(quad.style));
}

fn color_at(in: Varyings) -> vec3f {
    return look_up(in.point, in.lookup, false);
}
