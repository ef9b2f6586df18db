//! The emitters that are alive, in the form that renderers evaluate.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, ivec2};

use super::atlas::new_identity;
use super::{Blend, Coloring, Emitter, Timing};
use crate::base::mix;

/// Particles to an instance. Emitters of any size then share one draw call, and an instance has
/// enough vertices to keep a GPU's wide units full.
pub const BLOCK_SLOTS: u32 = 128;

/// Up to [`BLOCK_SLOTS`] particles of one emitter: the instance that `particle.wgsl` reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The corner of the birth area, in 1/256 pixel.
    origin: IVec2,
    /// The first and last tick on which particles are born.
    births: [i32; 2],
    /// Random streams for life, phase and motion, with the block's first slot added in.
    streams: [u32; 3],
    pub slots: u32,
    area: [u16; 2],
    life_min: u16,
    life_choices: u16,
    velocity_min: [i16; 2],
    gravity: i16,
    color_step: i16,
    velocity_choices: [u16; 2],
    size_choices: u16,
    color_choices: u16,
    size_min: u8,
    color_first: u8,
    pub row: u8,
    opacity: u8,
    flags: u16,
    streak: u16,
}

/// The moment and the camera at which particles are evaluated. `particle.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleView {
    /// In 1/256 pixel.
    pub camera: IVec2,
    pub now: i32,
    /// Of a tick, out of 256.
    pub fraction: i32,
    pub zoom: i32,
}

impl ParticleView {
    pub fn new(pool: &ParticlePool, camera: IVec2, fraction: i32, zoom: u32) -> Self {
        Self { camera, now: pool.now, fraction, zoom: zoom as i32 }
    }
}

/// In scene pixels.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub position: IVec2,
    pub size: IVec2,
    pub index: u8,
    pub opacity: u8,
}

impl Block {
    const LOOPS: u16 = 1;
    const ROUND: u16 = 2;
    const RAMP: u16 = 4;
    const ADD: u16 = 8;

    fn new(emitter: &Emitter, now: i32, first: u32) -> Self {
        let choices = |least: i32, most: i32| (most - least + 1).clamp(1, u16::MAX.into()) as u16;
        let life = emitter.life.map(|ticks| ticks.clamp(1, Emitter::MAX_LIFE));
        let flag = |bit, set: bool| if set { bit } else { 0 };
        let slot = emitter.first_slot.wrapping_add(first);
        Self {
            origin: emitter
                .position
                .wrapping_mul(IVec2::splat(256))
                .wrapping_sub(emitter.area.as_ivec2() * 128),
            births: match emitter.timing {
                Timing::Burst => [now, now],
                Timing::Loop(ticks) => [now, now.saturating_add(ticks.into()) - 1],
                Timing::Forever => [i32::MIN, i32::MAX],
            },
            streams: [0, 1, 2].map(|stream| mix(emitter.seed.wrapping_add(stream)).wrapping_add(slot)),
            slots: (emitter.count - first).min(BLOCK_SLOTS),
            area: emitter.area.into(),
            life_min: life[0],
            life_choices: choices(life[0].into(), life[1].into()),
            velocity_min: [emitter.velocity_x[0], emitter.velocity_y[0]],
            gravity: emitter.gravity,
            color_step: if emitter.colors[1] < emitter.colors[0] { -1 } else { 1 },
            velocity_choices: [emitter.velocity_x, emitter.velocity_y]
                .map(|[least, most]| choices(least.into(), most.into())),
            size_choices: choices(emitter.size[0].into(), emitter.size[1].into()),
            color_choices: u16::from(emitter.colors[0].abs_diff(emitter.colors[1])) + 1,
            size_min: emitter.size[0],
            color_first: emitter.colors[0],
            row: emitter.palette.0,
            opacity: emitter.opacity,
            streak: emitter.streak.into(),
            flags: flag(Self::LOOPS, emitter.timing != Timing::Burst)
                | flag(Self::ROUND, emitter.round)
                | flag(Self::RAMP, emitter.coloring == Coloring::Ramp)
                | flag(Self::ADD, emitter.blend == Blend::Add),
        }
    }

    pub fn adds(&self) -> bool {
        self.flags & Self::ADD != 0
    }

    /// The first tick on which none of its particles can be alive.
    fn expiry(&self) -> i32 {
        self.births[1].saturating_add(i32::from(self.life_min + self.life_choices) - 1)
    }

    /// One slot's particle, if it is alive. `particle.wgsl` does the same sums, which wrap there too.
    #[inline]
    pub fn particle(&self, slot: u32, view: &ParticleView) -> Option<Particle> {
        let random = |stream: usize| mix(self.streams[stream].wrapping_add(slot));
        let life = u32::from(self.life_min) + random(0) % u32::from(self.life_choices);
        let clock = match self.flags & Self::LOOPS {
            0 => (view.now - self.births[0]) as u32,
            _ => view.now as u32 + random(1) % life,
        };
        let (generation, age) = (clock / life, (clock % life) as i32);
        if !(self.births[0]..=self.births[1]).contains(&(view.now - age)) {
            return None;
        }

        let motion = mix(random(2).wrapping_add(generation));
        let look = mix(motion);
        let place = mix(look);
        let [across, down] = self.velocity_choices.map(u32::from);
        let mut spread = ivec2(((motion & 0xFFFF) % across) as i32, ((motion >> 16) % down) as i32);
        if self.flags & Self::ROUND != 0 {
            let half = ivec2(across as i32, down as i32) / 2;
            let off = spread - half;
            if off.abs().as_uvec2().length_squared() > (half.x * half.y) as u32 {
                spread = half + (off >> 1);
            }
        }
        let gravity = i32::from(self.gravity);
        let launch = ivec2(self.velocity_min[0].into(), self.velocity_min[1].into()) + spread;
        let within = ivec2(
            (((place & 0xFFFF) * u32::from(self.area[0])) >> 8) as i32,
            (((place >> 16) * u32::from(self.area[1])) >> 8) as i32,
        );
        let fallen = gravity.wrapping_mul(age * (age + 1) / 2);
        let partial: IVec2 =
            (launch + ivec2(0, gravity * (age + 1))).wrapping_mul(IVec2::splat(view.fraction)) >> 8;
        let travelled = (within + launch * age + partial).wrapping_add(ivec2(0, fallen));
        let position = self.origin.wrapping_sub(view.camera).wrapping_add(travelled);

        let colors = u32::from(self.color_choices);
        let shade =
            if self.flags & Self::RAMP == 0 { (look >> 16) % colors } else { age as u32 * colors / life };
        let side = (u32::from(self.size_min) + (look & 0xFFFF) % u32::from(self.size_choices)) as i32;
        Some(Particle {
            position: position.wrapping_mul(IVec2::splat(view.zoom)) >> 8,
            size: ivec2(side, side + i32::from(self.streak)) * view.zoom,
            index: (i32::from(self.color_first) + shade as i32 * i32::from(self.color_step)) as u8,
            opacity: (u32::from(self.opacity) * (life - age as u32) / life) as u8,
        })
    }
}

/// The emitters that are alive, oldest first, and their clock.
pub struct ParticlePool {
    identity: u64,
    blocks: Vec<Block>,
    /// When each block was put at its index. It never falls along the list, so what a renderer lacks is a tail.
    stamps: Vec<u64>,
    stamp: u64,
    max_blocks: usize,
    next_expiry: i32,
    now: i32,
    particles: u64,
}

impl Default for ParticlePool {
    fn default() -> Self {
        Self::with_capacity(1 << 17)
    }
}

impl ParticlePool {
    /// The largest capacity. Its emitters fit one buffer on any device.
    pub const MAX_PARTICLES: u32 = 64_000_000;

    /// A pool for this many particles, up to [`Self::MAX_PARTICLES`]. Each emitter takes a multiple of 128.
    pub fn with_capacity(particles: u32) -> Self {
        let max_blocks = particles.clamp(1, Self::MAX_PARTICLES).div_ceil(BLOCK_SLOTS) as usize;
        Self {
            identity: new_identity(),
            blocks: Vec::with_capacity(max_blocks),
            stamps: Vec::with_capacity(max_blocks),
            stamp: 0,
            max_blocks,
            next_expiry: i32::MAX,
            now: 0,
            particles: 0,
        }
    }

    /// Starts an emitter now. If the pool is full, the oldest particles make room.
    pub fn emit(&mut self, emitter: &Emitter) {
        let wanted = (emitter.count.div_ceil(BLOCK_SLOTS) as usize).min(self.max_blocks);
        let mut excess = (self.blocks.len() + wanted).saturating_sub(self.max_blocks);
        if excess > 0 {
            self.remove_if(|_| excess.checked_sub(1).inspect(|&left| excess = left).is_some());
        }
        self.stamp += 1;
        for number in 0..wanted as u32 {
            let block = Block::new(emitter, self.now, number * BLOCK_SLOTS);
            self.next_expiry = self.next_expiry.min(block.expiry());
            self.particles += u64::from(block.slots);
            self.blocks.push(block);
            self.stamps.push(self.stamp);
        }
    }

    /// Advances the clock by one tick, and drops the emitters that have finished.
    pub fn tick(&mut self) {
        self.now += 1;
        if self.now >= self.next_expiry {
            let now = self.now;
            self.remove_if(|block| block.expiry() <= now);
        }
    }

    /// Removes every emitter.
    pub fn clear(&mut self) {
        self.remove_if(|_| true);
    }

    /// How many particles its emitters have, born yet or not.
    pub fn len(&self) -> u64 {
        self.particles
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.particles == 0
    }

    fn remove_if(&mut self, mut unwanted: impl FnMut(&Block) -> bool) {
        self.stamp += 1;
        (self.particles, self.next_expiry) = (0, i32::MAX);
        let mut kept = 0;
        for at in 0..self.blocks.len() {
            let block = self.blocks[at];
            if unwanted(&block) {
                continue;
            }
            if kept != at {
                (self.blocks[kept], self.stamps[kept]) = (block, self.stamp);
            }
            self.particles += u64::from(block.slots);
            self.next_expiry = self.next_expiry.min(block.expiry());
            kept += 1;
        }
        self.blocks.truncate(kept);
        self.stamps.truncate(kept);
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Which pool this is, and a stamp that grows with each change.
    pub(crate) fn version(&self) -> (u64, u64) {
        (self.identity, self.stamp)
    }

    /// How many leading blocks are as they were at that version.
    pub(crate) fn unchanged_since(&self, (identity, stamp): (u64, u64)) -> usize {
        if identity == self.identity { self.stamps.partition_point(|&put| put <= stamp) } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alive(pool: &ParticlePool) -> Vec<(i32, i32, u8)> {
        let view = ParticleView::new(pool, IVec2::ZERO, 0, 1);
        let all = pool
            .blocks
            .iter()
            .flat_map(|block| (0..block.slots).filter_map(|slot| block.particle(slot, &view)));
        let mut all: Vec<_> = all.map(|one| (one.position.x, one.position.y, one.index)).collect();
        all.sort_unstable();
        all
    }

    #[test]
    fn a_burst_lives_once_and_leaves_the_pool() {
        let mut pool = ParticlePool::default();
        pool.emit(&Emitter { count: 300, life: [5, 10], ..Emitter::default() });
        let mut counts = Vec::new();
        for _ in 0..=10 {
            counts.push(alive(&pool).len());
            pool.tick();
        }
        assert_eq!((counts[0], counts[4], counts[10]), (300, 300, 0));
        assert!(counts[4..].is_sorted_by(|a, b| a > b) && pool.is_empty(), "{counts:?}");
    }

    #[test]
    fn a_renewed_loop_matches_an_endless_one() {
        let (mut renewed, mut endless) = (ParticlePool::default(), ParticlePool::default());
        endless.emit(&Emitter { timing: Timing::Forever, ..Emitter::default() });
        for tick in 0..200 {
            if tick % 30 == 0 {
                renewed.emit(&Emitter { timing: Timing::Loop(30), ..Emitter::default() });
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
            pool.emit(&Emitter { position: ivec2(x, 0), count: 1, colors: [9, 9], ..Emitter::default() });
        }
        assert_eq!(alive(&pool), [(20, 0, 9), (30, 0, 9)]);
    }
}
