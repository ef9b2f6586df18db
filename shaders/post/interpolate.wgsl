// The smooth filter's first step: the mean over one game pixel's length along `AXIS`.
//
// On blocks of that length, this is linear interpolation between their centres wherever they lie. So each
// layer keeps its own fraction of a game pixel, and motion stays smooth.

fn shade(uv: vec2f) -> vec3f {
    let texel = AXIS / (screen.view * screen.zoom);
    let radius = 0.5 * screen.zoom;
    var sum = picture(uv);
    // One bilinear sample reads two texels. The last may be only partly covered.
    for (var near = 1.0; near < radius + 0.5; near += 2.0) {
        let near_weight = saturate(radius + 0.5 - near);
        let far_weight = saturate(radius - 0.5 - near);
        let weight = near_weight + far_weight;
        let offset = (near + far_weight / weight) * texel;
        sum += weight * (picture(uv - offset) + picture(uv + offset));
    }
    return sum / screen.zoom;
}
