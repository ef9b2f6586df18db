// Particles with pictures, spin, drag, cones or floors. Each becomes a shape, which `shape.wgsl` draws.

// A rich block's own flags.
const HAS_SPEED = 1u;
const HAS_FLOOR = 2u;
const HAS_GRADIENT = 4u;
const IS_DISC = 8u;
const IS_SILHOUETTE = 16u;
const FACES_OUTWARD = 32u;

// A direction's length, and a quarter of a turn.
const UNIT = 16384;
const QUARTER_TURN = 16384u;

// The fields of a `RichBlock` that follow its plain one. It says what each is.
struct Details {
    @location(7) cone_and_angle: vec4u,
    @location(8) speed_and_floor: vec4i,
    @location(9) ring_and_scale: vec4u,
    @location(10) spin_and_frames: vec4i,
    @location(11) squash_drag_bounce_flags: vec4u,
    @location(12) gradient_and_fade: vec3u,
    @location(13) first_frames: vec4u,
    @location(14) last_frames: vec4u,
}

fn has_detail(details: Details, flag: u32) -> bool {
    return (details.squash_drag_bounce_flags.w & flag) != 0u;
}

// `sine` in `base/angle.rs`.
fn sine(angle: u32) -> i32 {
    let in_half = angle % (2u * QUARTER_TURN);
    let x = min(in_half, 2u * QUARTER_TURN - in_half);
    let square = (x * x) >> 14u;
    var sum = 5206u - ((284u * square) >> 14u);
    sum = 42329u - ((sum * square) >> 14u);
    sum = 102943u - ((sum * square) >> 14u);
    let value = i32((sum * x + 0x8000u) >> 16u);
    return select(value, -value, (angle & (2u * QUARTER_TURN)) != 0u);
}

fn direction(angle: u32) -> vec2i {
    return vec2i(sine(angle + QUARTER_TURN), sine(angle));
}

// One value of an inclusive range, by 16 random bits.
fn pick(range: vec2i, random: u32) -> i32 {
    return range.x + i32((u32(range.y - range.x + 1) * random) >> 16u);
}

// An arc is its first angle, and how far the last is from it.
fn pick_angle(arc: vec2u, random: u32) -> u32 {
    return arc.x + (((arc.y + 1u) * random) >> 16u);
}

// The random choices that a plain particle does not make.
struct Choices {
    heading: u32,
    speed: i32,
    radius: i32,
    floor: i32,
    angle: u32,
    spin: i32,
    first_frame: i32,
}

fn choices_of(details: Details, particle: Particle) -> Choices {
    let ground_bits = mix_bits(particle.place_bits);
    let turn_bits = mix_bits(ground_bits);
    return Choices(
        pick_angle(details.cone_and_angle.xy, halves(particle.motion_bits).x),
        pick(details.speed_and_floor.xy, halves(particle.motion_bits).y),
        pick(vec2i(details.ring_and_scale.xy), halves(ground_bits).x),
        pick(details.speed_and_floor.zw, halves(ground_bits).y),
        pick_angle(details.cone_and_angle.zw, halves(turn_bits).x),
        pick(details.spin_and_frames.xy, halves(turn_bits).y),
        pick(vec2i(0, details.spin_and_frames.z - 1), halves(mix_bits(turn_bits)).x),
    );
}

// From the corner of the birth area, in 1/256 pixel.
fn position_of(block: Block, details: Details, particle: Particle, choices: Choices) -> vec2i {
    let settings = vec3i(details.squash_drag_bounce_flags.xyz);
    var outward = direction(choices.heading);
    outward.y = (outward.y * settings.x) >> 8u;

    var start = birthplace(block, particle) + ((outward * choices.radius) >> vec2u(6u));
    var flight = Flight(launch_velocity(block, halves(particle.motion_bits)), block.gravity, settings.y, settings.z, -1);
    if has_detail(details, HAS_SPEED) {
        flight.velocity = (outward * choices.speed + UNIT / 2) >> vec2u(14u);
    }
    if has_detail(details, HAS_FLOOR) {
        let level = i32(block.area.y) * 128 + choices.floor * 256;
        start.y = min(start.y, level);
        flight.depth = level - start.y;
    }
    return start + moved(flight, i32(particle.age), batch.particle_fraction);
}

// The way that its right side faces, as long as a game pixel of its own is in the scene's.
fn x_axis_of(details: Details, particle: Particle, choices: Choices) -> vec2f {
    let age = i32(particle.age);
    let spun = choices.spin * age + ((choices.spin * batch.particle_fraction) >> 8u);
    let angle = choices.angle + u32(spun) + select(0u, choices.heading, has_detail(details, FACES_OUTWARD));

    // Its progress through life is out of 4096.
    let progress = i32(u32(age * 256 + batch.particle_fraction) * 16u / particle.life);
    let ends = vec2i(details.ring_and_scale.zw);
    let scale = ends.x + (((ends.y - ends.x) * progress) >> 12u);
    return vec2f(direction(angle) * scale) * (f32(scene.zoom) / f32(UNIT * 256));
}

fn region_of(details: Details, particle: Particle, choices: Choices) -> u32 {
    let count = u32(details.spin_and_frames.z);
    let ticks = u32(details.spin_and_frames.w);
    var frame = quotient(particle.age * count, particle.life);
    if ticks != 0u {
        frame = remainder(u32(choices.first_frame) + quotient(particle.age, ticks), count);
    }
    return select(details.first_frames, details.last_frames, frame >= 4u)[frame % 4u];
}

fn style_of(block: Block, details: Details, particle: Particle) -> vec4u {
    var index = index_of(block, particle);
    if has_detail(details, HAS_GRADIENT) {
        let number = color_number(block, particle);
        let four = select(details.gradient_and_fade.x, details.gradient_and_fade.y, number >= 4u);
        index = (four >> (number % 4u * 8u)) & 0xFFu;
    }

    let life = particle.life;
    let steepness = halves(details.gradient_and_fade.z);
    let strength = min(life, min(steepness.x * (particle.age + 1u), steepness.y * (life - particle.age)));
    let flags = select(0u, ADD, (block.flags & ADDS) != 0u)
        | select(0u, FILL, details.spin_and_frames.z == 0)
        | select(0u, ROUND, has_detail(details, IS_DISC))
        | select(0u, SILHOUETTE, has_detail(details, IS_SILHOUETTE));
    return vec4u(block.row, quotient(block.opacity * strength, life), flags, index);
}

@vertex
fn rich_particle(@builtin(vertex_index) vertex: u32, packed_block: PackedBlock, details: Details) -> Varyings {
    // A quad with no area draws nothing.
    var nothing = Varyings();
    nothing.clip.w = 1.0;
    let block = unpack(packed_block);
    let particle = particle_in(block, vertex >> 2u);
    if !particle.is_alive {
        return nothing;
    }
    let choices = choices_of(details, particle);
    let style = style_of(block, details, particle);
    var x_axis = x_axis_of(details, particle, choices);

    let side = side_of(block, particle);
    var size = vec2u(side, side + block.streak);
    var unscaled = size * u32(scene.zoom);
    var region_number = 0u;
    if (style.z & FILL) == 0u {
        region_number = region_of(details, particle, choices);
        size = region(region_number).size;
        unscaled = size * side * u32(scene.zoom);
        x_axis *= f32(side);
    }
    if all(x_axis == vec2f(0.0)) {
        return nothing;
    }

    // A square hangs from its position, as a plain one does. The rest are centred, to the nearest pixel.
    let is_square = (style.z & (FILL | ROUND)) == FILL;
    let to_centre = vec2f(select(unscaled & vec2u(1u), unscaled, is_square)) / 2.0;
    let centre = vec2f(pixel_at(block, position_of(block, details, particle, choices))) + to_centre;
    let y_axis = vec2f(-x_axis.y, x_axis.x);
    let corner = centre - (x_axis * f32(size.x) + y_axis * f32(size.y)) / 2.0;
    let is_blocky = (style.z & ROUND) != 0u;
    return shape_corner(vertex, Shape(corner, x_axis, y_axis, vec2f(size), 0.0, region_number, style), is_blocky);
}
