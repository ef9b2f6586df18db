// One instance is up to 128 particles of an emitter. Each is derived from its slot and the clock, in
// integers, so that every device agrees with `Block::particle` on the CPU.

const LOOPS = 1u;
const ROUND = 2u;
const RAMP = 4u;
const ADD = 8u;

// 256 colours across, one palette a row.
@group(0) @binding(2) var palettes: texture_2d<f32>;

struct Block {
    // The birth area's corner, then the first and last tick of birth.
    @location(0) origin_births: vec4i,
    // Random streams for life, phase and motion, then the number of slots.
    @location(1) streams: vec4u,
    // The birth area's size, the least life, and how many lives there are to choose from.
    @location(2) area_life: vec4u,
    // The least velocity, gravity, and the direction of the colour ramp.
    @location(3) motion: vec4i,
    // How many velocities across and down, sizes and colours there are to choose from.
    @location(4) choices: vec4u,
    // The least size, the first colour, the palette row, and opacity.
    @location(5) look: vec4u,
    // Flags, and in the high half the length of a streak.
    @location(6) flags: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) color: vec4f,
}

fn mix_bits(value: u32) -> u32 {
    var bits = value ^ (value >> 16u);
    bits *= 0x7FEB352Du;
    bits ^= bits >> 15u;
    bits *= 0x846CA68Bu;
    return bits ^ (bits >> 16u);
}

// Neither GPUs nor vector units divide integers, so these go by way of floats. This is exact below 2^20.
fn quotient(value: u32, divisor: u32) -> u32 {
    return u32(i32((f32(i32(value)) + 0.5) / f32(i32(divisor))));
}

fn remainder(value: u32, divisor: u32) -> u32 {
    return value - quotient(value, divisor) * divisor;
}

// The quotient and remainder of any value by a life, as long division in base 256.
fn divide(value: u32, divisor: u32) -> vec2u {
    let high = quotient(value >> 16u, divisor);
    let middle = quotient((value >> 8u) - (high << 8u) * divisor, divisor) + (high << 8u);
    let whole = quotient(value - (middle << 8u) * divisor, divisor) + (middle << 8u);
    return vec2u(whole, value - whole * divisor);
}

fn choose(bits: u32, choices: vec2u) -> vec2u {
    return vec2u(remainder(bits & 0xFFFFu, choices.x), remainder(bits >> 16u, choices.y));
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, block: Block) -> Varyings {
    let slot = vertex >> 2u;
    let births = block.origin_births.zw;
    let life = block.area_life.z + divide(mix_bits(block.streams.x + slot), block.area_life.w).y;
    let looped = u32(scene.now) + divide(mix_bits(block.streams.y + slot), life).y;
    let clock = select(u32(scene.now - births.x), looped, (block.flags & LOOPS) != 0u);
    let generation = divide(clock, life).x;
    let age = i32(clock - generation * life);
    let born = scene.now - age;
    let alive = slot < block.streams.w && born >= births.x && born <= births.y;

    let motion = mix_bits(mix_bits(block.streams.z + slot) + generation);
    let look = mix_bits(motion);
    let place = mix_bits(look);

    var spread = vec2i(choose(motion, block.choices.xy));
    let half = vec2i(block.choices.xy >> vec2u(1u));
    let off = spread - half;
    if (block.flags & ROUND) != 0u && u32(dot(off, off)) > u32(half.x * half.y) {
        spread = half + (off >> vec2u(1u));
    }
    let launch = block.motion.xy + spread;
    let gravity = vec2i(0, block.motion.z);
    let within = vec2i((halves(place) * block.area_life.xy) >> vec2u(8u));
    let partial = ((launch + gravity * (age + 1)) * scene.fraction) >> vec2u(8u);
    let travelled = within + launch * age + gravity * ((age * (age + 1)) >> 1u) + partial;
    let position = ((block.origin_births.xy - scene.camera + travelled) * scene.zoom) >> vec2u(8u);

    let picks = choose(look, block.choices.zw);
    let size = vec2i(block.look.x + picks.x + vec2u(0u, block.flags >> 16u)) * select(0, scene.zoom, alive);
    let shade = select(picks.y, quotient(u32(age) * block.choices.w, life), (block.flags & RAMP) != 0u);
    let index = i32(block.look.y) + i32(shade) * block.motion.w;
    let opacity = f32(quotient(block.look.w * (life - u32(age)), life)) / 255.0;
    let color = textureLoad(palettes, vec2i(index, i32(block.look.z)), 0).rgb;

    // One clipped triangle costs Mesa's software rasteriser its rectangle path for the whole block.
    let corner = to_clip(vec2f(position) + vec2f(size) * quad_corner(vertex));
    return Varyings(
        clamp(corner, vec4f(-1.0), vec4f(1.0)),
        vec4f(color * opacity, select(opacity, 0.0, (block.flags & ADD) != 0u)),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
