//! Particles that are upright squares of one colour, in free flight: the software's `particle_plain.wgsl`.

use glam::{IVec2, ivec2};

use super::particle::{FRACTION_BITS, Particle};
use crate::draw::ParticleView;

/// In scene pixels.
#[inline]
pub fn corner(particle: &Particle, view: ParticleView, zoom: i32) -> IVec2 {
    let gravity = particle.block.gravity.into();
    let travelled = travelled(particle.launch_velocity(), gravity, particle.age as i32, view.fraction);
    particle.pixel_at(particle.birthplace().wrapping_add(travelled), view, zoom)
}

#[inline]
pub fn opacity(particle: &Particle) -> u8 {
    (u32::from(particle.block.opacity) * (particle.life - particle.age) / particle.life) as u8
}

/// How far a particle has gone after `age` ticks and a fraction of the next.
#[inline]
fn travelled(velocity: IVec2, gravity: i32, age: i32, fraction: i32) -> IVec2 {
    let fallen = gravity.wrapping_mul(age * (age + 1) / 2);
    let next_step = velocity + ivec2(0, gravity * (age + 1));
    let part_of_step = next_step.wrapping_mul(IVec2::splat(fraction)) >> FRACTION_BITS;
    (velocity * age + part_of_step).wrapping_add(ivec2(0, fallen))
}
