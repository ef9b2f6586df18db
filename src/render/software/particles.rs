//! Works out where a particle is and how it looks. `particle.wgsl` does the same sums, which wrap there too.

use glam::{I16Vec2, IVec2, U16Vec2, UVec2, ivec2, uvec2};

use super::band::{Band, paint_bands};
use super::bins::Bins;
use super::brush::Brush;
use super::pixel;
use crate::base::{Rect, mix};
use crate::draw::{ParticleBlock, ParticleView};

/// Particles are drawn this many blocks at a time, so that their memory is bounded and stays in cache.
const BLOCKS_AT_ONCE: usize = 2048;
/// Fewer than these are not worth another thread.
const LEAST_BLOCKS_A_THREAD: usize = 16;

/// A particle that is on screen.
#[derive(Clone, Copy)]
struct Dot {
    corner: I16Vec2,
    size: U16Vec2,
    opacity: u8,
    adds: bool,
    color: u32,
}

#[derive(Default)]
pub struct ParticlePainter {
    dots: Bins<Dot>,
}

impl ParticlePainter {
    pub fn paint(&mut self, view: ParticleView, brush: &Brush, pixels: &mut [u32]) {
        let pool = brush.frame.pool;
        let scene = ParticleScene { view, now: pool.now(), zoom: brush.part.zoom as i32 };
        for blocks in pool.blocks().chunks(BLOCKS_AT_ONCE) {
            self.dots.sort(blocks, LEAST_BLOCKS_A_THREAD, brush.clip(), |block, share| {
                for particle in (0..block.slots).filter_map(|slot| evaluate(block, slot, &scene)) {
                    let corner = particle.corner.clamp(I16Vec2::MIN.into(), I16Vec2::MAX.into());
                    let dot = Dot {
                        corner: corner.as_i16vec2(),
                        size: particle.size.min(U16Vec2::MAX.into()).as_u16vec2(),
                        opacity: particle.opacity,
                        adds: has(block, ParticleBlock::ADD),
                        color: brush.colors.look_up(block.row, particle.index),
                    };
                    share.add(dot, Rect::with_size(corner, particle.size));
                }
            });
            paint_bands(pixels, brush.part.visible(), |band| {
                let clip = band.area.intersection(brush.clip());
                for dot in self.dots.of_band(band.number) {
                    draw_dot(dot, clip, band);
                }
            });
        }
    }
}

#[inline]
fn draw_dot(dot: &Dot, clip: Rect, band: &mut Band) {
    let area = Rect::with_size(dot.corner.as_ivec2(), dot.size.as_ivec2()).intersection(clip);
    for y in area.top..area.bottom + 1 {
        for pixel in band.row(ivec2(area.left, y), area.size().x as usize) {
            *pixel = if dot.adds {
                pixel::add(*pixel, dot.color, dot.opacity)
            } else {
                pixel::over(*pixel, dot.color, dot.opacity)
            };
        }
    }
}

/// Positions and fractions of a tick have this many bits after the point.
const FRACTION_BITS: i32 = 8;

/// All that a particle depends on besides its block and its slot.
#[derive(Clone, Copy)]
pub struct ParticleScene {
    pub view: ParticleView,
    /// The pool's clock, in ticks.
    pub now: i32,
    pub zoom: i32,
}

/// A particle that is alive.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    /// In scene pixels.
    pub corner: IVec2,
    pub size: IVec2,
    pub index: u8,
    pub opacity: u8,
}

/// The particle in one slot of a block, if it is alive.
#[inline]
pub fn evaluate(block: &ParticleBlock, slot: u32, scene: &ParticleScene) -> Option<Particle> {
    let random = |stream: u32| mix(stream.wrapping_add(slot));
    let life = u32::from(block.life_min) + random(block.life_stream) % u32::from(block.life_choices);
    let clock = if has(block, ParticleBlock::LOOPS) {
        scene.now as u32 + random(block.phase_stream) % life
    } else {
        (scene.now - block.first_birth) as u32
    };
    let generation = clock / life;
    let age = clock % life;
    let born = scene.now - age as i32;
    if !(block.first_birth..=block.last_birth).contains(&born) {
        return None;
    }

    let motion_bits = mix(random(block.motion_stream).wrapping_add(generation));
    let look_bits = halves(mix(motion_bits));
    let place_bits = halves(mix(mix(motion_bits)));

    // Sixteen random bits times a size in pixels, with eight bits dropped, is a length in 1/256 pixel.
    let area = UVec2::from(block.area.map(u32::from));
    let birthplace = ((place_bits * area) >> 8_u32).as_ivec2();
    let velocity = launch_velocity(block, halves(motion_bits));
    let travelled = travelled(velocity, block.gravity.into(), age as i32, scene.view.fraction);
    let position =
        block.origin.wrapping_sub(scene.view.camera).wrapping_add(birthplace).wrapping_add(travelled);

    let side = (u32::from(block.size_min) + look_bits.x % u32::from(block.size_choices)) as i32;
    let colors = u32::from(block.color_choices);
    let shade = if has(block, ParticleBlock::RAMP) { age * colors / life } else { look_bits.y % colors };
    Some(Particle {
        corner: position.wrapping_mul(IVec2::splat(scene.zoom)) >> FRACTION_BITS,
        size: ivec2(side, side + i32::from(block.streak)) * scene.zoom,
        index: (i32::from(block.color_first) + shade as i32 * i32::from(block.color_step)) as u8,
        opacity: (u32::from(block.opacity) * (life - age) / life) as u8,
    })
}

#[inline]
pub fn has(block: &ParticleBlock, flag: u16) -> bool {
    block.flags & flag != 0
}

/// The low 16 bits, and the high 16.
#[inline]
fn halves(bits: u32) -> UVec2 {
    uvec2(bits & 0xFFFF, bits >> 16)
}

#[inline]
fn launch_velocity(block: &ParticleBlock, random: UVec2) -> IVec2 {
    let choices = UVec2::from(block.velocity_choices.map(u32::from));
    let mut choice = (random % choices).as_ivec2();
    if has(block, ParticleBlock::ROUND) {
        // A choice in a corner of the box is moved half way to its middle.
        let middle = choices.as_ivec2() / 2;
        let offset = choice - middle;
        if offset.abs().as_uvec2().length_squared() > (middle.x * middle.y) as u32 {
            choice = middle + (offset >> 1);
        }
    }
    IVec2::from(block.velocity_min.map(i32::from)) + choice
}

/// How far a particle has gone after `age` ticks and a fraction of the next.
#[inline]
fn travelled(velocity: IVec2, gravity: i32, age: i32, fraction: i32) -> IVec2 {
    let fallen = gravity.wrapping_mul(age * (age + 1) / 2);
    let next_step = velocity + ivec2(0, gravity * (age + 1));
    let part_of_step = next_step.wrapping_mul(IVec2::splat(fraction)) >> FRACTION_BITS;
    (velocity * age + part_of_step).wrapping_add(ivec2(0, fallen))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{BLOCK_SLOTS, Emitter, ParticlePool, Timing};

    /// The position and the index of each, sorted.
    fn alive(pool: &ParticlePool) -> Vec<([i32; 2], u8)> {
        let scene = ParticleScene { view: ParticleView::default(), now: pool.now(), zoom: 1 };
        let mut alive = Vec::new();
        for block in pool.blocks() {
            let particles = (0..block.slots).filter_map(|slot| evaluate(block, slot, &scene));
            alive.extend(particles.map(|particle| (particle.corner.to_array(), particle.index)));
        }
        alive.sort_unstable();
        alive
    }

    #[test]
    fn a_burst_lives_once_and_leaves_the_pool() {
        let mut pool = ParticlePool::default();
        pool.emit(&Emitter::burst(300).life(5..=10));
        let mut counts = Vec::new();
        for _ in 0..=10 {
            counts.push(alive(&pool).len());
            pool.tick();
        }
        assert_eq!([counts[0], counts[4], counts[10]], [300, 300, 0]);
        assert!(counts[4..].is_sorted_by(|earlier, later| earlier > later), "{counts:?}");
        assert!(pool.is_empty());
    }

    #[test]
    fn a_renewed_loop_matches_an_endless_one() {
        let mut renewed = ParticlePool::default();
        let mut endless = ParticlePool::default();
        endless.emit(&Emitter::stream(16));
        for tick in 0..200 {
            if tick % 30 == 0 {
                renewed.emit(&Emitter::stream(16).timing(Timing::Loop(30)));
            }
            if tick >= 40 {
                assert_eq!(alive(&renewed), alive(&endless), "tick {tick}");
            }
            renewed.tick();
            endless.tick();
        }
    }

    #[test]
    fn a_full_pool_recycles_its_oldest() {
        let mut pool = ParticlePool::with_capacity(2 * BLOCK_SLOTS);
        for x in [10, 20, 30] {
            pool.emit(&Emitter::burst(1).at(ivec2(x, 0)).colors(9..=9));
        }
        assert_eq!(alive(&pool), [([20, 0], 9), ([30, 0], 9)]);
    }
}
