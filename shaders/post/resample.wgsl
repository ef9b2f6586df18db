// Fits a scene that was drawn at a whole scale to the output. Game pixels stay even, and only their edges blend.

fn shade(uv: vec2f) -> vec3f {
    let size = screen.view * screen.zoom;
    // Where the scene is enlarged, two of its pixels blend over one of the output's, and not over their own width.
    let blend_width = min(size / screen.size, vec2f(1.0));
    let edge = round(uv * size);
    return picture((edge + clamp((uv * size - edge) / blend_width, vec2f(-0.5), vec2f(0.5))) / size);
}
