// Particles that are upright squares of one colour, in free flight.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) color: vec4f,
}

// How far a particle has gone after `age` ticks and the scene's fraction of the next, in 1/256 pixel.
fn travelled(velocity: vec2i, gravity: i32, age: i32) -> vec2i {
    let fallen = gravity * ((age * (age + 1)) >> 1u);
    let next_step = velocity + vec2i(0, gravity * (age + 1));
    let part_of_step = (next_step * batch.particle_fraction) >> vec2u(8u);
    return velocity * age + part_of_step + vec2i(0, fallen);
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, packed_block: PackedBlock) -> Varyings {
    let block = unpack(packed_block);
    // Each slot has four vertices.
    let particle = particle_in(block, vertex >> 2u);
    let velocity = launch_velocity(block, halves(particle.motion_bits));
    let position = pixel_at(block, birthplace(block, particle) + travelled(velocity, block.gravity, i32(particle.age)));

    // A particle that is not alive has no size.
    let side = side_of(block, particle);
    let size = vec2i(vec2u(side, side + block.streak)) * select(0, scene.zoom, particle.is_alive);

    let adds = (block.flags & ADDS) != 0u;
    var index = index_of(block, particle);
    if IS_LIT && !adds {
        let centre = vec2f(position + (size >> vec2u(1u)));
        let first_visible = vec2f(f32(-scene.shift), 0.0);
        let last_visible = first_visible + round(2.0 / scene.pixel_to_clip) - 1.0;
        index = shade(index, vec2i(clamp(centre, first_visible, last_visible)));
    }
    let color = textureLoad(palettes, vec2u(index, block.row), 0).rgb;
    let opacity = f32(quotient(block.opacity * (particle.life - particle.age), particle.life)) / 255.0;
    // The colour is premultiplied, so that covering and adding share one pipeline.
    let removed = select(opacity, 0.0, adds);

    // One clipped triangle costs Mesa's software rasteriser its rectangle path for the whole block.
    let corner = to_clip(vec2f(position) + vec2f(size) * quad_corner(vertex));
    return Varyings(clamp(corner, vec4f(-1.0), vec4f(1.0)), vec4f(color * opacity, removed));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
