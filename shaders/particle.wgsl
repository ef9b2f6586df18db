// What both particle shaders share. One instance is up to 128 particles of an emitter. Each is derived
// from its slot and the clock, in integers, so that every device agrees with `software/particles`.

// A block's flags.
const LOOPS = 1u;
const IS_ROUND = 2u;
const RAMP = 4u;
const ADDS = 8u;
const IN_PALETTE = 16u;

// A `ParticleBlock`, whose fields arrive four to an attribute.
struct PackedBlock {
    @location(0) origin_and_births: vec4i,
    @location(1) streams_and_slots: vec4u,
    @location(2) area_and_life: vec4u,
    @location(3) motion: vec4i,
    @location(4) choices: vec4u,
    @location(5) look: vec4u,
    @location(6) flags_and_streak: u32,
}

// The same under their own names. `ParticleBlock` says what each is.
struct Block {
    origin: vec2i,
    first_birth: i32,
    last_birth: i32,
    life_stream: u32,
    phase_stream: u32,
    motion_stream: u32,
    slots: u32,
    area: vec2u,
    life_min: u32,
    life_choices: u32,
    velocity_min: vec2i,
    gravity: i32,
    color_step: i32,
    velocity_choices: vec2u,
    size_choices: u32,
    color_choices: u32,
    size_min: u32,
    color_first: u32,
    row: u32,
    opacity: u32,
    flags: u32,
    streak: u32,
}

fn unpack(in: PackedBlock) -> Block {
    return Block(
        in.origin_and_births.xy, in.origin_and_births.z, in.origin_and_births.w,
        in.streams_and_slots.x, in.streams_and_slots.y, in.streams_and_slots.z, in.streams_and_slots.w,
        in.area_and_life.xy, in.area_and_life.z, in.area_and_life.w,
        in.motion.xy, in.motion.z, in.motion.w,
        in.choices.xy, in.choices.z, in.choices.w,
        in.look.x, in.look.y, in.look.z, in.look.w,
        in.flags_and_streak & 0xFFFFu, in.flags_and_streak >> 16u,
    );
}

// The hash that `mix` is on the CPU.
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

struct Division {
    quotient: u32,
    remainder: u32,
}

// Divides any value by a life, as long division in base 256.
fn long_divide(value: u32, divisor: u32) -> Division {
    let high = quotient(value >> 16u, divisor);
    let middle = quotient((value >> 8u) - (high << 8u) * divisor, divisor) + (high << 8u);
    let whole = quotient(value - (middle << 8u) * divisor, divisor) + (middle << 8u);
    return Division(whole, value - whole * divisor);
}

fn launch_velocity(block: Block, random: vec2u) -> vec2i {
    let choices = block.velocity_choices;
    var choice = vec2i(vec2u(remainder(random.x, choices.x), remainder(random.y, choices.y)));
    // In a round burst, a choice in a corner of the box is moved half way to its middle.
    let middle = vec2i(choices >> vec2u(1u));
    let offset = choice - middle;
    if (block.flags & IS_ROUND) != 0u && u32(dot(offset, offset)) > u32(middle.x * middle.y) {
        choice = middle + (offset >> vec2u(1u));
    }
    return block.velocity_min + choice;
}

// The particle that is in a slot now.
struct Particle {
    is_alive: bool,
    life: u32,
    age: u32,
    // Random numbers, each of whose halves makes one choice.
    motion_bits: u32,
    look_bits: u32,
    place_bits: u32,
}

fn particle_in(block: Block, slot: u32) -> Particle {
    let now = batch.particle_now;
    let life = block.life_min + long_divide(mix_bits(block.life_stream + slot), block.life_choices).remainder;
    let looping_clock = u32(now) + long_divide(mix_bits(block.phase_stream + slot), life).remainder;
    let clock = select(u32(now - block.first_birth), looping_clock, (block.flags & LOOPS) != 0u);
    let lives = long_divide(clock, life);
    let generation = lives.quotient;
    let age = lives.remainder;
    let born = now - i32(age);
    let is_alive = slot < block.slots && born >= block.first_birth && born <= block.last_birth;

    let motion_bits = mix_bits(mix_bits(block.motion_stream + slot) + generation);
    let look_bits = mix_bits(motion_bits);
    return Particle(is_alive, life, age, motion_bits, look_bits, mix_bits(look_bits));
}

// From the corner of the birth area. Sixteen random bits times a size in pixels, with eight bits dropped,
// is a length in 1/256 pixel.
fn birthplace(block: Block, particle: Particle) -> vec2i {
    return vec2i((halves(particle.place_bits) * block.area) >> vec2u(8u));
}

// The scene pixel that holds a point, which is given from the corner of the birth area.
fn pixel_at(block: Block, point: vec2i) -> vec2i {
    return ((block.origin - batch.particle_camera + point) * scene.zoom) >> vec2u(8u);
}

fn side_of(block: Block, particle: Particle) -> u32 {
    return block.size_min + remainder(halves(particle.look_bits).x, block.size_choices);
}

// Which of the block's colours it has.
fn color_number(block: Block, particle: Particle) -> u32 {
    let in_palette = min(block.color_choices, max(batch.palette_len, block.color_first + 1u) - block.color_first);
    let choices = select(block.color_choices, in_palette, (block.flags & IN_PALETTE) != 0u);
    let at_random = remainder(halves(particle.look_bits).y, choices);
    let by_age = quotient(particle.age * block.color_choices, particle.life);
    return select(at_random, by_age, (block.flags & RAMP) != 0u);
}

fn index_of(block: Block, particle: Particle) -> u32 {
    return u32(i32(block.color_first) + i32(color_number(block, particle)) * block.color_step);
}
