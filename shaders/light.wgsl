// Makes the light map in two passes. The first adds up the lights at every fourth game pixel, and the second
// blends between those samples. It is all in integers, so that every device agrees with `software::light`.

// `LIGHT_SAMPLE_PX`.
const SAMPLE_PX = 4;
// Lights are dithered by up to half of this, which breaks up the bands between a palette's shades.
const DITHER_LEVELS = 20u;
const NEVER = 0x7FFFFFFF;

// `LightUniform` on the CPU, which says what each field is.
struct Lighting {
    ambient: vec4u,
    samples: vec2i,
    wall_size: vec2i,
    wall_corner: vec2i,
    wall_columns: i32,
    wall_depth: u32,
}

@group(0) @binding(0) var<uniform> lighting: Lighting;
// The first pass reads this: a table with 1 for each wall.
@group(0) @binding(1) var walls: texture_2d<u32>;
// The second reads what the first drew.
@group(0) @binding(2) var samples: texture_2d<f32>;

struct Light {
    @builtin(position) clip: vec4f,
    // Its centre, its radius, and 1 if it casts shadows.
    @location(0) @interpolate(flat, either) place: vec4i,
    @location(1) @interpolate(flat, either) levels: vec4u,
}

@vertex
fn light_vertex(@builtin(vertex_index) vertex: u32, @location(0) place: vec4i, @location(1) levels: vec4u) -> Light {
    let reach = f32(place.z + SAMPLE_PX);
    let sample = (vec2f(place.xy) + reach * (2.0 * quad_corner(vertex) - 1.0)) / f32(SAMPLE_PX) + 0.5;
    let from_corner = 2.0 * sample / vec2f(lighting.samples);
    return Light(vec4f(from_corner.x - 1.0, 1.0 - from_corner.y, 0.0, 1.0), place, levels);
}

// How much of a light gets from one pixel to another, out of 256. It steps through the cells on the way,
// and adds up the length that lies in walls.
fn transmitted(start: vec2i, end: vec2i) -> u32 {
    let delta = abs(end - start);
    let step = sign(end - start);
    // Progress is counted so that every cell's edge is met at a whole number: a pixel along one axis is
    // twice the span along the other.
    let span = max(delta, vec2i(1));
    let whole = 2 * span.x * span.y;

    var cell = divide(start - lighting.wall_corner, lighting.wall_size);
    let within = start - lighting.wall_corner - cell * lighting.wall_size;
    let half_pixels_to_edge = 2 * select(within, lighting.wall_size - 1 - within, step > vec2i(0)) + 1;
    var next_edge = select(half_pixels_to_edge * span.yx, vec2i(NEVER), delta == vec2i(0));
    var progress = 0;
    var in_walls = 0;
    while progress < whole {
        let reached = min(min(next_edge.x, next_edge.y), whole);
        let is_wall = textureLoad(walls, table_texel(u32(cell.y * lighting.wall_columns + cell.x)), 0).r;
        in_walls += (reached - progress) * i32(is_wall);
        progress = reached;
        let crosses = vec2i(next_edge == vec2i(reached));
        cell += step * crosses;
        next_edge += 2 * lighting.wall_size * span.yx * crosses;
    }

    let eighths_long = u32(8 * max(delta.x, delta.y) + 3 * min(delta.x, delta.y));
    let thickness = (((u32(in_walls) << 12u) / u32(whole)) * eighths_long) >> 7u;
    return 256u - min(thickness / lighting.wall_depth, 256u);
}

@fragment
fn light_fragment(light: Light) -> @location(0) vec4f {
    let pixel = vec2i(light.clip.xy) * SAMPLE_PX;
    let offset = pixel - light.place.xy;
    let distance_squared = u32(dot(offset, offset));
    let radius_squared = u32(light.place.z * light.place.z);
    if distance_squared >= radius_squared {
        discard;
    }
    let nearness = 256u - (distance_squared << 8u) / radius_squared;
    var strength = (nearness * nearness) >> 8u;
    if light.place.w != 0 && lighting.wall_columns > 0 {
        strength = (strength * transmitted(light.place.xy, pixel)) >> 8u;
    }
    return vec4f(min((light.levels * strength) >> vec4u(8u), vec4u(255u))) / 255.0;
}

@vertex
fn map_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * quad_corner(vertex) - 1.0, 0.0, 1.0);
}

fn sample_level(at: vec2i) -> vec4u {
    return vec4u(textureLoad(samples, at, 0) * 255.0 + 0.5);
}

@fragment
fn map_fragment(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let pixel = vec2i(position.xy);
    let first = pixel / SAMPLE_PX;
    let far = vec2u(pixel % SAMPLE_PX);
    let near = u32(SAMPLE_PX) - far;
    let upper = sample_level(first) * near.x + sample_level(first + vec2i(1, 0)) * far.x;
    let lower = sample_level(first + vec2i(0, 1)) * near.x + sample_level(first + vec2i(1, 1)) * far.x;
    let level = (upper * near.y + lower * far.y) / u32(SAMPLE_PX * SAMPLE_PX);

    let spread = min(level, vec4u(DITHER_LEVELS));
    let dithered = level - spread / 2u + ((spread * dither_rank(pixel)) >> vec4u(4u));
    return min(lighting.ambient + dithered, vec4u(255u));
}
