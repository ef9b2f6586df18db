// The glow starts as the mean of each square of four game pixels.

fn shade(uv: vec2f) -> vec3f {
    let falling = 0.5 / screen.view;
    let rising = vec2f(falling.x, -falling.y);
    let sum = light_of(picture(uv - falling)) + light_of(picture(uv + falling))
        + light_of(picture(uv - rising)) + light_of(picture(uv + rising));
    return color_of(sum / 4.0);
}
