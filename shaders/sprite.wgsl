// One instance is one upright sprite or box, with no light, raster or other effect. Its pixels are
// indices until this shader looks them up.

// Values that are equal at all corners are interpolated all the same: a `flat` one costs Mesa's
// software rasteriser its rectangle path, and saves hardware nothing.
struct Varyings {
    @builtin(position) clip: vec4f,
    // The texel's coordinates and its layer, then the coordinate of the palette's row.
    @location(0) texel_and_row: vec4f,
    // The index that is not drawn, how much of the colour is added, and how much of what is behind is removed.
    @location(1) key_and_weights: vec3f,
}

// The attributes are those of a `Quad`.
@vertex
fn vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec2i,
    @location(1) source: u32,
    @location(2) style: vec4u,
) -> Varyings {
    let palette_row = f32(style.x);
    let opacity = f32(style.y) / 255.0;
    let flags = style.z;
    let corner = quad_corner(vertex);

    // These are a box's.
    var size = vec2f(halves(source));
    var texel = vec2f(f32(style.w) + 0.5, 0.5);
    var layer = 0u;
    var key = NO_KEY;
    if (flags & FILL) == 0u {
        let image = region(source);
        size = vec2f(image.size) * f32(scene.zoom);
        texel = vec2f(image.corner) + vec2f(image.size) * select(corner, 1.0 - corner, flips(flags));
        layer = image.layer;
        key = image.key;
    }

    let removed = select(opacity, 0.0, (flags & ADD) != 0u);
    return Varyings(
        to_clip(vec2f(position) + size * corner),
        vec4f(texel / PAGE_SIDE, f32(layer) + 0.5, (palette_row + 0.5) / 256.0),
        vec3f(f32(key) / 255.0, opacity, removed),
    );
}

// The colour of a pixel. One that has the key is discarded.
fn look_up(in: Varyings) -> vec3f {
    // Both of these are out of 255.
    let index = textureSampleLevel(pages, nearest, in.texel_and_row.xy, i32(in.texel_and_row.z), 0.0).r;
    let key = in.key_and_weights.x;
    if abs(index - key) < 0.5 / 255.0 {
        discard;
    }
    let column = index * (255.0 / 256.0) + 0.5 / 256.0;
    return textureSampleLevel(palettes, nearest, vec2f(column, in.texel_and_row.w), 0.0).rgb;
}

@fragment
fn opaque(in: Varyings) -> @location(0) vec4f {
    return vec4f(look_up(in), 1.0);
}

// Premultiplied, so that covering and adding share one pipeline.
@fragment
fn blended(in: Varyings) -> @location(0) vec4f {
    let added = in.key_and_weights.y;
    let removed = in.key_and_weights.z;
    return vec4f(look_up(in) * added, removed);
}
