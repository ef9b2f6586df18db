//! The scenes of moving sprites: ellipses of 256 kinds, which bounce off the edges.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{I16Vec2, IVec2, U16Vec2, UVec2, Vec2, uvec2};

use super::scenes::{SIZE, Scene, add_ellipse, random};
use crate::base::cores;
use crate::draw::{Atlas, DrawList, ImageGroup, ImageId, Sprite, Transform};

const KINDS: u32 = 256;
/// Positions are in this many parts of a pixel, as a power of two.
const FRACTION_BITS: i32 = 8;
/// How many sprites one core moves at a time.
const SHARE_LEN: usize = 1 << 15;
/// Few sprites bounce in any tick, so this many are moved before it is asked whether any did.
const GROUP_LEN: usize = 16;

/// Each field has an array of its own, which lets the loops over them be vectorised. A large crowd's step is
/// limited by memory, so the fields are small.
pub struct Sprites {
    positions: Vec<IVec2>,
    velocities: Vec<I16Vec2>,
    /// The largest positions, in whole pixels.
    limits: Vec<U16Vec2>,
    images: Vec<ImageId>,
    opacity: u8,
}

fn size_of_kind(kind: u32) -> UVec2 {
    16 + uvec2(random(3, 2 * kind), random(3, 2 * kind + 1)) % 17
}

fn kind_of(sprite: u32) -> u32 {
    random(4, 5 * sprite) % KINDS
}

impl Sprites {
    pub fn new(count: u32, opacity: u8, atlas: &mut Atlas, group: &ImageGroup) -> Self {
        let images =
            Vec::from_iter((0..KINDS).map(|kind| add_ellipse(kind, size_of_kind(kind), atlas, group)));
        let pair =
            |sprite: u32, field: u32| uvec2(random(4, 5 * sprite + field), random(4, 5 * sprite + field + 1));
        let limit_of = |sprite| SIZE - size_of_kind(kind_of(sprite));
        Self {
            positions: (0..count)
                .map(|sprite| (pair(sprite, 1) % ((limit_of(sprite) << FRACTION_BITS) + 1)).as_ivec2())
                .collect(),
            velocities: (0..count).map(|sprite| (pair(sprite, 3) % 2049).as_i16vec2() - 1024).collect(),
            limits: (0..count).map(|sprite| limit_of(sprite).as_u16vec2()).collect(),
            images: (0..count).map(|sprite| images[kind_of(sprite) as usize]).collect(),
            opacity,
        }
    }

    /// Their images, and their top left corners in pixels.
    #[inline]
    fn in_range(&self, range: Range<usize>) -> impl Iterator<Item = (ImageId, Vec2)> {
        let corners =
            self.positions[range.clone()].iter().map(|&position| (position >> FRACTION_BITS).as_vec2());
        self.images[range].iter().copied().zip(corners)
    }
}

impl Scene for Sprites {
    fn step(&mut self) {
        let motions = self.positions.chunks_mut(SHARE_LEN).zip(self.velocities.chunks_mut(SHARE_LEN));
        cores::for_each(motions.zip(self.limits.chunks(SHARE_LEN)), |((positions, velocities), limits)| {
            // The two axes move alike, so they need not be told apart.
            advance(
                bytemuck::cast_slice_mut(positions),
                bytemuck::cast_slice_mut(velocities),
                bytemuck::cast_slice(limits),
            );
        });
    }

    fn draw(&self, _: u32, out: &mut DrawList) {
        let opacity = self.opacity;
        out.crowd(self.images.len(), |range| {
            self.in_range(range).map(move |(image, corner)| Sprite::new(image, corner).opacity(opacity))
        });
    }
}

fn advance(positions: &mut [i32], velocities: &mut [i16], limits: &[u16]) {
    let groups = positions.chunks_mut(2 * GROUP_LEN).zip(velocities.chunks_mut(2 * GROUP_LEN));
    for ((positions, velocities), limits) in groups.zip(limits.chunks(2 * GROUP_LEN)) {
        let mut signs = 0;
        for ((position, &velocity), &limit) in positions.iter_mut().zip(&*velocities).zip(limits) {
            *position += i32::from(velocity);
            signs |= *position | ((i32::from(limit) << FRACTION_BITS) - *position);
        }
        if signs < 0 {
            bounce(positions, velocities, limits);
        }
    }
}

fn bounce(positions: &mut [i32], velocities: &mut [i16], limits: &[u16]) {
    for ((position, velocity), &limit) in positions.iter_mut().zip(velocities).zip(limits) {
        let wall = (*position).max(0).min(i32::from(limit) << FRACTION_BITS);
        *velocity = if wall == *position { *velocity } else { -*velocity };
        *position = 2 * wall - *position;
    }
}

/// The same sprites, each turned and scaled about its middle.
pub struct Spinning {
    sprites: Sprites,
    spins: Vec<Spin>,
}

#[derive(Clone, Copy)]
struct Spin {
    /// These two are in 1/65536 turn.
    first_angle: u16,
    turn_in_tick: i16,
    scale: f32,
    middle: Vec2,
}

impl Spinning {
    pub fn new(count: u32, atlas: &mut Atlas, group: &ImageGroup) -> Self {
        let spin_of = |sprite: u32| Spin {
            first_angle: random(10, 3 * sprite) as u16,
            turn_in_tick: (random(10, 3 * sprite + 1) % 2049) as i16 - 1024,
            scale: (128 + random(10, 3 * sprite + 2) % 257) as f32 / 256.0,
            middle: size_of_kind(kind_of(sprite)).as_vec2() / 2.0,
        };
        Self { sprites: Sprites::new(count, u8::MAX, atlas, group), spins: (0..count).map(spin_of).collect() }
    }
}

impl Scene for Spinning {
    fn step(&mut self) {
        self.sprites.step();
    }

    fn draw(&self, tick: u32, out: &mut DrawList) {
        out.transformed_crowd(self.spins.len(), |range| {
            self.sprites.in_range(range.clone()).zip(&self.spins[range]).map(
                move |((image, corner), spin)| {
                    let angle =
                        spin.first_angle.wrapping_add_signed(spin.turn_in_tick.wrapping_mul(tick as i16));
                    let transform = Transform::about(spin.middle)
                        .scale(spin.scale)
                        .turn(f32::from(angle) * (TAU / 65536.0));
                    (Sprite::new(image, corner + spin.middle), transform)
                },
            )
        });
    }
}
