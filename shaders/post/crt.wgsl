// A picture tube. It reads the glow, and the scene as its earlier picture.
//
// The beam, the mask and the glow each move light about and add or lose next to none, so the picture keeps
// its brightness. `software/crt.rs` has the same beam and mask.

const TAU = 6.2831853;
// These hold at full strength. The spot's radius is in game pixels.
const SPOT_PX = 0.35;
const MASK_DEPTH = 0.4;
const GLOW_SHARE = 0.09;
// How deep the scan lines are in white, whose peaks are cut off.
const WHITE_DEPTH = 0.25;

// The scene's light, spread along the line by the beam's spot.
fn signal(uv: vec2f) -> vec3f {
    let spot = vec2f(SPOT_PX * screen.strength / screen.view.x, 0.0);
    let sides = light_of(post_earlier_picture(uv - spot)) + light_of(post_earlier_picture(uv + spot));
    return 0.5 * light_of(post_earlier_picture(uv)) + 0.25 * sides;
}

// A brighter beam is wider, and leaves less of a gap. `y` is in output pixels.
fn beam(light: vec3f, y: f32) -> vec3f {
    let headroom = 1.0 / max(light, vec3f(0.001)) - 1.0;
    let depth = screen.beam_depth * min(headroom + WHITE_DEPTH, vec3f(1.0));
    // The gap is centred on a line's last row of pixels.
    return 1.0 - depth * cos(TAU * fract((y + 0.5) / screen.line_pitch));
}

// Upright stripes of red, green and blue, which bright light washes out.
fn mask(light: vec3f, x: f32) -> vec3f {
    let phase = fract((floor(x) - 1.0) / screen.mask_pitch) + vec3f(1.0, 0.0, -1.0) / 3.0;
    return 1.0 + MASK_DEPTH * screen.strength * saturate(1.0 - light) * cos(TAU * phase);
}

fn shade(uv: vec2f) -> vec3f {
    let centred = 2.0 * uv - 1.0;
    let bent = uv + 0.5 * centred * screen.bend * centred.yx * centred.yx;

    var light = signal(bent);
    // Lines of two pixels would show moire if they were bent.
    light *= beam(light, select(uv.y, bent.y, screen.line_pitch > 2.0) * screen.size.y);
    light *= mask(light, uv.x * screen.size.x);
    light = mix(light, light_of(picture(bent)), GLOW_SHARE * screen.strength);

    let inside = saturate(min(bent, 1.0 - bent) * screen.size + 0.5);
    return color_of(light) * inside.x * inside.y;
}
