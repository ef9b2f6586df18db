// The way from a texel to its colour for sprites that have no light, raster or other effect.
//
// Their values are interpolated even where they are equal at all corners: a `flat` one costs Mesa's
// software rasteriser its quickest paths, and saves hardware nothing.

// The atlas's layer, the coordinate of the palette's row, and the index that is not drawn.
fn lookup_of(image: Region, style: vec4u) -> vec3f {
    return vec3f(f32(image.layer) + 0.5, (f32(style.x) + 0.5) / 256.0, f32(image.key) / 255.0);
}

// How much of the colour is added, and how much of what is behind is removed.
fn weights_of(style: vec4u) -> vec2f {
    let opacity = f32(style.y) / 255.0;
    return vec2f(opacity, select(opacity, 0.0, (style.z & ADD) != 0u));
}

// The colour at a point of a page. The pixel is discarded if that has the key, or if it `is_outside`.
fn look_up(point: vec2f, lookup: vec3f, is_outside: bool) -> vec3f {
    // This and the key are out of 255.
    let index = textureSampleLevel(pages, nearest, point, i32(lookup.x), 0.0).r;
    if !IS_SOLID && (is_outside | (abs(index - lookup.z) < 0.5 / 255.0)) {
        discard;
    }
    let column = index * (255.0 / 256.0) + 0.5 / 256.0;
    return textureSampleLevel(palettes, nearest, vec2f(column, lookup.y), 0.0).rgb;
}

@fragment
fn opaque(in: Varyings) -> @location(0) vec4f {
    return vec4f(color_at(in), 1.0);
}

// Premultiplied, so that covering and adding share one pipeline.
@fragment
fn blended(in: Varyings) -> @location(0) vec4f {
    return vec4f(color_at(in) * in.weights.x, in.weights.y);
}
