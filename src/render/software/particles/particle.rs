//! What plain and rich particles share. `particle.wgsl` does the same sums, which wrap there too.

use glam::{IVec2, UVec2, ivec2, uvec2};

use crate::base::mix;
use crate::draw::{ParticleBlock, ParticleView};

/// Positions and fractions of a tick have this many bits after the point.
pub const FRACTION_BITS: i32 = 8;

/// A particle that is alive.
pub struct Particle<'a> {
    pub block: &'a ParticleBlock,
    pub life: u32,
    pub age: u32,
    /// Random numbers, each of whose halves makes one choice.
    pub motion_bits: u32,
    look_bits: u32,
    pub place_bits: u32,
    palette_len: u32,
}

impl<'a> Particle<'a> {
    #[inline]
    pub fn in_slot(block: &'a ParticleBlock, slot: u32, view: ParticleView) -> Option<Self> {
        let ParticleView { now, palette_len, .. } = view;
        let random = |stream: u32| mix(stream.wrapping_add(slot));
        let life = u32::from(block.life_min) + random(block.life_stream) % u32::from(block.life_choices);
        let clock = if block.has(ParticleBlock::LOOPS) {
            now as u32 + random(block.phase_stream) % life
        } else {
            (now - block.first_birth) as u32
        };
        let generation = clock / life;
        let age = clock % life;
        let born = now - age as i32;
        if !(block.first_birth..=block.last_birth).contains(&born) {
            return None;
        }

        let motion_bits = mix(random(block.motion_stream).wrapping_add(generation));
        let look_bits = mix(motion_bits);
        Some(Self { block, life, age, motion_bits, look_bits, place_bits: mix(look_bits), palette_len })
    }

    /// From the corner of the birth area. Sixteen random bits times a size in pixels, with eight bits
    /// dropped, is a length in 1/256 pixel.
    #[inline]
    pub fn birthplace(&self) -> IVec2 {
        let area = UVec2::from(self.block.area.map(u32::from));
        ((halves(self.place_bits) * area) >> 8_u32).as_ivec2()
    }

    /// Its choice from the box of velocities.
    #[inline]
    pub fn launch_velocity(&self) -> IVec2 {
        let choices = UVec2::from(self.block.velocity_choices.map(u32::from));
        let mut choice = (halves(self.motion_bits) % choices).as_ivec2();
        if self.block.has(ParticleBlock::ROUND) {
            // A choice in a corner of the box is moved half way to its middle.
            let middle = choices.as_ivec2() / 2;
            let offset = choice - middle;
            if offset.abs().as_uvec2().length_squared() > (middle.x * middle.y) as u32 {
                choice = middle + (offset >> 1);
            }
        }
        IVec2::from(self.block.velocity_min.map(i32::from)) + choice
    }

    /// The scene pixel that holds a point, which is given from the corner of the birth area.
    #[inline]
    pub fn pixel_at(&self, point: IVec2, view: ParticleView, zoom: i32) -> IVec2 {
        let in_view = self.block.origin.wrapping_sub(view.camera).wrapping_add(point);
        in_view.wrapping_mul(IVec2::splat(zoom)) >> FRACTION_BITS
    }

    /// In game pixels, with any streak.
    #[inline]
    pub fn size(&self) -> IVec2 {
        let side =
            u32::from(self.block.size_min) + halves(self.look_bits).x % u32::from(self.block.size_choices);
        ivec2(side as i32, side as i32 + i32::from(self.block.streak))
    }

    /// Which of the block's colours it has.
    #[inline]
    pub fn color_number(&self) -> u32 {
        let colors = u32::from(self.block.color_choices);
        if self.block.has(ParticleBlock::RAMP) {
            self.age * colors / self.life
        } else if self.block.has(ParticleBlock::IN_PALETTE) {
            let in_palette = self.palette_len.saturating_sub(self.block.color_first.into());
            halves(self.look_bits).y % in_palette.clamp(1, colors)
        } else {
            halves(self.look_bits).y % colors
        }
    }

    #[inline]
    pub fn index(&self) -> u8 {
        (i32::from(self.block.color_first) + self.color_number() as i32 * i32::from(self.block.color_step))
            as u8
    }
}

/// The low 16 bits, and the high 16.
#[inline]
pub fn halves(bits: u32) -> UVec2 {
    uvec2(bits & 0xFFFF, bits >> 16)
}
