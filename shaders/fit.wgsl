// Puts the scene into the palette of a `Fitting`, which explains the method.

// `FitUniform` on the CPU. Each pair is for the new fitting and then the old one.
struct Fit {
    is_on: vec2u,
    old_share: u32,
    zoom: i32,
}

@group(0) @binding(0) var<uniform> fit: Fit;
@group(0) @binding(1) var drawn: texture_2d<f32>;
@group(0) @binding(2) var thresholds: texture_2d<f32>;
// For each cell of the colour cube, the indices of its two colours and then their levels.
@group(0) @binding(3) var new_pairs: texture_2d<u32>;
@group(0) @binding(4) var old_pairs: texture_2d<u32>;
// The new fitting's 256, and then the old one's.
@group(0) @binding(5) var colors: texture_2d<u32>;

fn luma(color: vec3u) -> u32 {
    return (dot(color, vec3u(77u, 150u, 29u)) + 128u) >> 8u;
}

fn fitted(color: vec3u, threshold: u32, pair: vec4u, first_color: u32) -> vec3u {
    let turning_point = pair.z * THRESHOLD_STEPS + (pair.w - pair.z) * threshold;
    let index = select(pair.x, pair.y, luma(color) * THRESHOLD_STEPS > turning_point);
    return textureLoad(colors, table_texel(first_color + index), 0).rgb;
}

fn shade(uv: vec2f) -> vec3f {
    let pixel = vec2i(uv * vec2f(textureDimensions(drawn)));
    let color = vec3u(post_from_target(textureLoad(drawn, pixel, 0).rgb) * 255.0 + 0.5);
    var threshold = u32(textureLoad(thresholds, pixel, 0).r * 255.0 + 0.5);
    if threshold == 0u {
        threshold = picture_threshold(dither_rank(divide(pixel, vec2i(fit.zoom))));
    }

    let cell = table_texel(cube_cell(color));
    var as_new = color;
    if fit.is_on.x != 0u {
        as_new = fitted(color, threshold, textureLoad(new_pairs, cell, 0), 0u);
    }
    var as_old = color;
    if fit.is_on.y != 0u {
        as_old = fitted(color, threshold, textureLoad(old_pairs, cell, 0), 256u);
    }
    return round(mix(vec3f(as_new), vec3f(as_old), f32(fit.old_share) / 255.0)) / 255.0;
}
