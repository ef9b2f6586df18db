// The smooth filter's last step: makes edges steep again, and gives thin lines their contrast back.

// The radius of the ring of neighbours, in game pixels.
const RING_PX = 0.6;
const STEEPNESS = 1.9;
const LINE_CONTRAST = 1.2;
// Steps of less contrast are mostly the bands of a gradient, and are left softer.
const FULL_EDGE = 0.1;

// The least and the most of each channel.
struct Range {
    low: vec3f,
    high: vec3f,
}

fn including(range: Range, first: vec3f, second: vec3f) -> Range {
    return Range(min(range.low, min(first, second)), max(range.high, max(first, second)));
}

fn shade(uv: vec2f) -> vec3f {
    let color = picture(uv);
    var spokes = array(vec2f(1.0, 0.0), vec2f(0.7071, 0.7071), vec2f(0.0, 1.0), vec2f(-0.7071, 0.7071));
    var ring = Range(color, color);
    var ring_mean = vec3f(0.0);
    for (var spoke = 0; spoke < 4; spoke++) {
        let offset = RING_PX * spokes[spoke] / screen.view;
        let first = picture(uv - offset);
        let second = picture(uv + offset);
        ring = including(ring, first, second);
        ring_mean += (first + second) / 8.0;
    }
    let middle = 0.5 * (ring.low + ring.high);
    let steep = clamp(middle + STEEPNESS * (color - middle), ring.low, ring.high);

    // Nothing may pass the four game pixels around it, so there are no halos.
    let falling = 0.5 / screen.view;
    let rising = vec2f(falling.x, -falling.y);
    var limits = including(ring, post_earlier_picture(uv - falling), post_earlier_picture(uv + falling));
    limits = including(limits, post_earlier_picture(uv - rising), post_earlier_picture(uv + rising));
    let sharp = clamp(steep + LINE_CONTRAST * (color - ring_mean), limits.low, limits.high);
    return mix(color, sharp, smoothstep(0.0, FULL_EDGE, distance(ring.low, ring.high)));
}
