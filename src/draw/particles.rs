//! The emitters that are alive, packed into the instances that renderers evaluate.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

use super::emitter::{Coloring, Emitter, Timing};
use super::style::Blend;
use super::version::Version;
use crate::base::mix;

/// Particles to an instance. Emitters of any size then share one draw call, and an instance has
/// enough vertices to keep a GPU's wide units full.
pub const BLOCK_SLOTS: u32 = 128;

/// Lengths and times are in this many parts of a game pixel and of a tick.
const SUBDIVISIONS: i32 = 256;

/// Up to [`BLOCK_SLOTS`] particles of one emitter: the instance that `particle.wgsl` reads.
///
/// A range is kept as its least value and the number of values to choose from.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleBlock {
    /// The corner of the birth area, in 1/256 pixel.
    pub origin: IVec2,
    /// The first and last tick on which particles are born.
    pub first_birth: i32,
    pub last_birth: i32,

    /// Random streams, with the block's first slot added in.
    pub life_stream: u32,
    pub phase_stream: u32,
    pub motion_stream: u32,
    /// How many particles there are.
    pub slots: u32,

    /// The size of the birth area, in game pixels.
    pub area: [u16; 2],
    pub life_min: u16,
    pub life_choices: u16,

    pub velocity_min: [i16; 2],
    pub gravity: i16,
    /// 1 if the colours go up the palette, and -1 if they go down.
    pub color_step: i16,

    pub velocity_choices: [u16; 2],
    pub size_choices: u16,
    pub color_choices: u16,

    pub size_min: u8,
    pub color_first: u8,
    /// The palette row.
    pub row: u8,
    pub opacity: u8,

    pub flags: u16,
    pub streak: u16,
}

impl ParticleBlock {
    pub const LOOPS: u16 = 1;
    pub const ROUND: u16 = 2;
    pub const RAMP: u16 = 4;
    pub const ADD: u16 = 8;

    /// The block that starts at the emitter's particle number `first`.
    fn new(emitter: &Emitter, now: i32, first: u32) -> Self {
        let centre = emitter.position.wrapping_mul(IVec2::splat(SUBDIVISIONS));
        let births = births(emitter, now);
        let slot = emitter.first_slot.wrapping_add(first);
        let stream = |number: u32| mix(emitter.seed.wrapping_add(number)).wrapping_add(slot);
        let life = emitter.life.map(|ticks| ticks.clamp(1, Emitter::MAX_LIFE));
        let [color_first, color_last] = emitter.colors;

        Self {
            origin: centre.wrapping_sub(emitter.area.as_ivec2() * (SUBDIVISIONS / 2)),
            first_birth: *births.start(),
            last_birth: *births.end(),
            life_stream: stream(0),
            phase_stream: stream(1),
            motion_stream: stream(2),
            slots: (emitter.count - first).min(BLOCK_SLOTS),
            area: emitter.area.into(),
            life_min: life[0],
            life_choices: choices(life),
            velocity_min: [emitter.velocity_x[0], emitter.velocity_y[0]],
            gravity: emitter.gravity,
            color_step: if color_last < color_first { -1 } else { 1 },
            velocity_choices: [choices(emitter.velocity_x), choices(emitter.velocity_y)],
            size_choices: choices(emitter.size),
            color_choices: u16::from(color_first.abs_diff(color_last)) + 1,
            size_min: emitter.size[0],
            color_first,
            row: emitter.palette.0,
            opacity: emitter.opacity,
            flags: Self::flags_of(emitter),
            streak: emitter.streak.into(),
        }
    }

    fn flags_of(emitter: &Emitter) -> u16 {
        let mut flags = 0;
        if emitter.timing != Timing::Burst {
            flags |= Self::LOOPS;
        }
        if emitter.round {
            flags |= Self::ROUND;
        }
        if emitter.coloring == Coloring::Ramp {
            flags |= Self::RAMP;
        }
        if emitter.blend == Blend::Add {
            flags |= Self::ADD;
        }
        flags
    }

    /// The first tick on which none of its particles can be alive.
    fn expiry(&self) -> i32 {
        let longest_life = i32::from(self.life_min + self.life_choices) - 1;
        self.last_birth.saturating_add(longest_life)
    }
}

/// The ticks on which an emitter that starts `now` has particles born.
fn births(emitter: &Emitter, now: i32) -> RangeInclusive<i32> {
    let start = now.saturating_add(emitter.delay.into());
    let first = if emitter.warm { i32::MIN } else { start };
    match emitter.timing {
        Timing::Burst => start..=start,
        Timing::Loop(ticks) => first..=start.saturating_add(ticks.into()) - 1,
        Timing::UntilStopped => first..=i32::MAX,
        Timing::Forever => i32::MIN..=i32::MAX,
    }
}

/// How many values an inclusive range has. One that runs backwards has its first value alone.
fn choices<T: Into<i32>>([least, most]: [T; 2]) -> u16 {
    (most.into() - least.into() + 1).clamp(1, u16::MAX.into()) as u16
}

/// From where, and at what moment within the pool's tick, particles are seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParticleView {
    /// The view's top left corner, in 1/256 pixel.
    pub camera: IVec2,
    /// How far the particles are moved on, in 1/256 tick.
    pub fraction: i32,
}

impl ParticleView {
    /// `camera` is in game pixels, and `blend` is a fraction of a tick.
    pub fn new(camera: Vec2, blend: f32) -> Self {
        Self {
            camera: (camera * SUBDIVISIONS as f32).round().as_ivec2(),
            fraction: (blend.clamp(0.0, 1.0) * SUBDIVISIONS as f32) as i32,
        }
    }
}

/// The emitters that are alive, oldest first, and their clock.
pub struct ParticlePool {
    version: Version,
    blocks: Vec<ParticleBlock>,
    /// The revision at which each block was put in its place. These never fall along the list, so what a
    /// renderer lacks is always the list's tail.
    revisions: Vec<u64>,
    max_blocks: usize,
    particle_count: u64,
    /// In ticks.
    now: i32,
    next_expiry: i32,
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
            version: Version::first(),
            blocks: Vec::with_capacity(max_blocks),
            revisions: Vec::with_capacity(max_blocks),
            max_blocks,
            particle_count: 0,
            now: 0,
            next_expiry: i32::MAX,
        }
    }

    /// Starts an emitter now. If the pool is full, the oldest particles make room.
    pub fn emit(&mut self, emitter: &Emitter) {
        let new_blocks = (emitter.count.div_ceil(BLOCK_SLOTS) as usize).min(self.max_blocks);
        let excess = (self.blocks.len() + new_blocks).saturating_sub(self.max_blocks);
        if excess > 0 {
            self.retain(|number, _| number >= excess);
        }

        let revision = self.version.advance();
        for number in 0..new_blocks as u32 {
            let block = ParticleBlock::new(emitter, self.now, number * BLOCK_SLOTS);
            self.count_in(&block);
            self.blocks.push(block);
            self.revisions.push(revision);
        }
    }

    /// Advances the clock by one tick, and drops the emitters that have finished.
    pub fn tick(&mut self) {
        self.now += 1;
        let now = self.now;
        if now >= self.next_expiry {
            self.retain(|_, block| block.expiry() > now);
        }
    }

    /// Removes every emitter.
    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    /// How many particles its emitters have, born yet or not.
    pub fn len(&self) -> u64 {
        self.particle_count
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.particle_count == 0
    }

    /// `is_kept` is given each block with its number.
    fn retain(&mut self, is_kept: impl Fn(usize, &ParticleBlock) -> bool) {
        let revision = self.version.advance();
        self.particle_count = 0;
        self.next_expiry = i32::MAX;

        let mut kept = 0;
        for number in 0..self.blocks.len() {
            let block = self.blocks[number];
            if !is_kept(number, &block) {
                continue;
            }
            if kept != number {
                self.blocks[kept] = block;
                self.revisions[kept] = revision;
            }
            self.count_in(&block);
            kept += 1;
        }
        self.blocks.truncate(kept);
        self.revisions.truncate(kept);
    }

    fn count_in(&mut self, block: &ParticleBlock) {
        self.particle_count += u64::from(block.slots);
        self.next_expiry = self.next_expiry.min(block.expiry());
    }

    /// The clock, in ticks.
    pub(crate) fn now(&self) -> i32 {
        self.now
    }

    pub(crate) fn blocks(&self) -> &[ParticleBlock] {
        &self.blocks
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    /// How many leading blocks are as they were at an earlier version.
    pub(crate) fn unchanged_since(&self, earlier: Version) -> usize {
        let known = earlier.revision_shared_with(self.version);
        self.revisions.partition_point(|&revision| revision <= known)
    }
}
