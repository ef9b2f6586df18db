// Boxes with axes of their own: lines, circles, and turned sprites that have an effect. Upright quads come this
// way too when they have one. Each pixel works out its own place in the box, as `render::source` does.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
    // The two columns of the matrix from scene pixels to the box's own units.
    @location(1) @interpolate(flat, either) inverse: vec4f,
    // Its corner in scene pixels, and its size in its own units.
    @location(2) @interpolate(flat, either) corner_and_size: vec4f,
    // An image's corner in the atlas, its layer and its key.
    @location(3) @interpolate(flat, either) image: vec4u,
    @location(4) @interpolate(flat, either) style: vec4u,
    // The radius of a circle's hole, and 1 if it is made of whole game pixels.
    @location(5) @interpolate(flat, either) hole_and_grain: vec2f,
}

@vertex
fn quad_vertex(in: BlockVertex) -> Varyings {
    let quad = quad_of(in);
    let style = quad.style;
    var image = Region(vec2u(0u), halves(quad.source), 0u, NO_KEY);
    var scale = 1.0;
    if (style.z & FILL) == 0u {
        image = region(quad.source);
        scale = f32(scene.zoom);
    }
    let corner = quad.position;
    let size = vec2f(image.size);
    let pixel = corner_showing(corner, corner + size * scale, corner_number(in));
    return Varyings(
        to_clip(pixel),
        pixel,
        vec4f(1.0, 0.0, 0.0, 1.0) / scale,
        vec4f(corner, size),
        vec4u(image.corner, image.layer, image.key),
        style,
        vec2f(0.0),
    );
}

@vertex
fn shape_vertex(in: BlockVertex) -> Varyings {
    let shape = shape_of(in);
    return shape_corner(corner_number(in), shape, (shape.style.z & FILL) != 0u);
}

// A shape that `is_blocky` is made of whole game pixels.
fn shape_corner(vertex: u32, in: Shape, is_blocky: bool) -> Varyings {
    let image = region(in.region);
    let size = select(vec2f(image.size), in.fill_size, (in.style.z & FILL) != 0u);

    // The quad is a little larger than the box, so that the fragment shader alone decides its edges.
    let margin = select(1.0, f32(scene.zoom), is_blocky);
    let bounds = bounds_of(in, size, margin);
    var pixel = corner_showing(bounds.start, bounds.end, vertex);
    if !HAS_RASTER && is_exact(bounds) {
        pixel = outer_corner(in, size, margin, vertex);
    }
    return Varyings(
        to_clip(pixel),
        pixel,
        inverse_axes(in),
        vec4f(in.corner, size),
        vec4u(image.corner, image.layer, image.key),
        in.style,
        vec2f(in.hole_radius, f32(is_blocky)),
    );
}

// The colour at a point of the box, in its own units.
fn paint_inside(own: vec2f, in: Varyings, at: Sample) -> vec4f {
    let flags = in.style.z;
    var index = in.style.w;
    if (flags & FILL) == 0u {
        let image = Region(in.image.xy, vec2u(in.corner_and_size.zw), in.image.z, in.image.w);
        index = index_in(image, vec2u(own), flags);
        if !IS_SOLID && index == image.key {
            discard;
        }
    }
    return paint(index, in.style, at, pattern_corner(in));
}

// `Source::pattern_corner` is the same.
fn pattern_corner(in: Varyings) -> vec2i {
    let is_thin = in.corner_and_size.zw < vec2f(f32(DITHER_PERIOD_PX * scene.zoom));
    return select(vec2i(floor(in.corner_and_size.xy)), vec2i(0), is_thin & vec2((in.style.z & FILL) != 0u));
}

fn is_in_box(own: vec2f, size: vec2f) -> bool {
    return all(own >= vec2f(0.0)) && all(own < size);
}

@fragment
fn quad_fragment(in: Varyings) -> @location(0) vec4f {
    let at = sample_at(in.pixel);
    let own = (vec2f(at.source) + 0.5 - in.corner_and_size.xy) * in.inverse.x;
    if HAS_RASTER && !is_in_box(own, in.corner_and_size.zw) {
        discard;
    }
    return paint_inside(own, in, at);
}

@fragment
fn shape_fragment(in: Varyings) -> @location(0) vec4f {
    let at = sample_at(in.pixel);
    let middle_of_game_pixel = (vec2f(game_pixel(at.source)) + 0.5) * f32(scene.zoom) - vec2f(batch.camera);
    let point = select(vec2f(at.source) + 0.5, middle_of_game_pixel, in.hole_and_grain.y != 0.0);
    let offset = point - in.corner_and_size.xy;
    let own = in.inverse.xy * offset.x + in.inverse.zw * offset.y + BIAS;

    let size = in.corner_and_size.zw;
    var is_inside = is_in_box(own, size);
    if (in.style.z & ROUND) != 0u {
        let from_centre = length(own - size / 2.0);
        is_inside = from_centre < size.x / 2.0 && from_centre >= in.hole_and_grain.x;
    }
    if !is_inside {
        discard;
    }
    return paint_inside(own, in, at);
}
