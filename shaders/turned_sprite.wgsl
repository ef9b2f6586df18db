// Plain sprites that are turned or scaled. The rasteriser works out each pixel's place in the image.

// The quad is this many scene pixels larger than the image, so that the fragment shader alone decides its edges.
const MARGIN = 0.125;
// Every rasteriser keeps a vertex to this fraction of a pixel, so one that is put there is not moved.
const VERTEX_STEPS = 16.0;
// Interpolation may round a size up, which would let in a texel of the image's neighbour.
const JUST_UNDER_ONE = 0.9999995;

struct Varyings {
    @builtin(position) clip: vec4f,
    // In texels from the image's corner, after mirroring. Then the image's size.
    @location(0) @interpolate(linear) own_and_size: vec4f,
    // The middle of the image's first texel, on the atlas's page.
    @location(1) @interpolate(linear) first_point: vec2f,
    @location(2) @interpolate(linear) lookup: vec3f,
    @location(3) @interpolate(linear) weights: vec2f,
}

@vertex
fn vertex(in: BlockVertex) -> Varyings {
    let shape = shape_of(in);
    let image = region(shape.region);
    let size = vec2f(image.size);

    let corner = corner_number(in);
    let bounds = bounds_of(shape, size, MARGIN);
    let of_bounds = on_target(select(bounds.start, bounds.end, quad_corner(corner) != vec2f(0.0)));
    let unsnapped = select(of_bounds, outer_corner(shape, size, MARGIN, corner), is_exact(bounds));
    let pixel = round(unsnapped * VERTEX_STEPS) / VERTEX_STEPS;

    let inverse = inverse_axes(shape);
    let offset = pixel - shape.corner;
    let own = inverse.xy * offset.x + inverse.zw * offset.y + BIAS;
    return Varyings(
        to_clip(pixel),
        vec4f(select(own, size - own, flips(shape.style.z)), size * JUST_UNDER_ONE),
        (vec2f(image.corner) + 0.5) / PAGE_SIDE,
        lookup_of(image, shape.style),
        weights_of(shape.style),
    );
}

fn color_at(in: Varyings) -> vec3f {
    let own = in.own_and_size.xy;
    let is_inside = all((own >= vec2f(0.0)) & (own < in.own_and_size.zw));
    return look_up(in.first_point + floor(own) / PAGE_SIDE, in.lookup, !is_inside);
}
