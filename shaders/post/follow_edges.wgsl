// The smooth filter's third step: blurs the interpolated picture along its edges, which evens out their steps.

// How far it reaches each way, in game pixels.
const REACH_PX = 1.5;
// The weights of the middle sample, of those halfway out, and of those at the ends.
const WEIGHTS = vec3f(0.28, 0.24, 0.12);

fn shade(uv: vec2f) -> vec3f {
    let doubled = 2.0 * picture(uv).xy - 1.0;
    let coherence = length(doubled);
    // Corners keep their shape. So do the ends of upright and level strokes, which have no steps to hide.
    let reach = REACH_PX * smoothstep(0.2, 0.7, coherence) * smoothstep(0.0, 0.25, abs(doubled.y));

    // Halves the angle, and turns it from the gradient to the edge.
    let cosine = doubled.x / max(coherence, 0.001);
    let along = sqrt(saturate(0.5 + vec2f(-0.5, 0.5) * cosine)) * vec2f(-sign(doubled.y), 1.0);
    let end = reach * along / screen.view;

    return WEIGHTS[0] * post_earlier_picture(uv)
        + WEIGHTS[1] * (post_earlier_picture(uv - 0.5 * end) + post_earlier_picture(uv + 0.5 * end))
        + WEIGHTS[2] * (post_earlier_picture(uv - end) + post_earlier_picture(uv + end));
}
