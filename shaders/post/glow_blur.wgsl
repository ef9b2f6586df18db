// Spreads the glow along `AXIS`, with a Gaussian.

const TAPS_EACH_WAY = 5;
// Both are in game pixels.
const TAP_SPACING_PX = 2.0;
const DEVIATION_PX = 4.0;

fn shade(uv: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    var total_weight = 0.0;
    for (var tap = -TAPS_EACH_WAY; tap <= TAPS_EACH_WAY; tap++) {
        let offset = f32(tap) * TAP_SPACING_PX;
        let weight = exp(-0.5 * offset * offset / (DEVIATION_PX * DEVIATION_PX));
        sum += weight * light_of(picture(uv + offset * AXIS / screen.view));
        total_weight += weight;
    }
    return color_of(sum / total_weight);
}
