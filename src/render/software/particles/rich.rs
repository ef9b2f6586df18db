//! Turns a particle with a picture, spin, drag, a cone or a floor into a shape: the software's
//! `particle_rich.wgsl`.

use glam::{IVec2, Vec2};

use super::motion::Flight;
use super::particle::{FRACTION_BITS, Particle, halves};
use crate::base::{DIRECTION_LENGTH, direction, mix};
use crate::draw::{Atlas, ParticleBlock, ParticleView, RichBlock, Shape, Style};

/// What the particle in a slot looks like, if it is alive and has any size.
pub fn shape(block: &RichBlock, slot: u32, view: ParticleView, zoom: i32, atlas: &Atlas) -> Option<Shape> {
    let rich = RichParticle::new(block, Particle::in_slot(&block.plain, slot, view)?);
    let style = rich.style();
    let mut x_axis = rich.x_axis(view.fraction, zoom);
    let mut size = rich.particle.size();
    let mut unscaled = size * zoom;
    let mut region = 0;
    if !style.has(Style::FILL) {
        let side = size.x;
        region = rich.region();
        size = atlas.region(region).size();
        unscaled = size * side * zoom;
        x_axis *= side as f32;
    }

    // A square hangs from its position, as a plain one does. The rest are centred, to the nearest pixel.
    let is_square = style.has(Style::FILL) && !style.has(Style::ROUND);
    let to_centre = if is_square { unscaled } else { unscaled & 1 }.as_vec2() / 2.0;
    let centre = rich.particle.pixel_at(rich.position(view.fraction), view, zoom).as_vec2() + to_centre;
    let y_axis = x_axis.perp();
    let size = size.as_vec2();
    let corner = centre - (x_axis * size.x + y_axis * size.y) / 2.0;
    (x_axis != Vec2::ZERO).then_some(Shape {
        corner,
        x_axis,
        y_axis,
        size,
        hole_radius: 0.0,
        region,
        style,
        padding: 0,
    })
}

/// A particle, with the random choices that a plain one does not make.
struct RichParticle<'a> {
    block: &'a RichBlock,
    particle: Particle<'a>,
    heading: u16,
    speed: i32,
    radius: i32,
    floor: i32,
    angle: u16,
    spin: i32,
    first_frame: i32,
}

impl<'a> RichParticle<'a> {
    fn new(block: &'a RichBlock, particle: Particle<'a>) -> Self {
        let motion_bits = halves(particle.motion_bits);
        let ground_bits = mix(particle.place_bits);
        let turn_bits = mix(ground_bits);
        Self {
            block,
            particle,
            heading: pick_angle(block.cone, motion_bits.x),
            speed: pick(block.speed, motion_bits.y),
            radius: pick(block.ring, halves(ground_bits).x),
            floor: pick(block.floor, halves(ground_bits).y),
            angle: pick_angle(block.angle, halves(turn_bits).x),
            spin: pick(block.spin, halves(turn_bits).y),
            first_frame: pick([0, block.frame_count - 1], halves(mix(turn_bits)).x),
        }
    }

    /// From the corner of the birth area, in 1/256 pixel.
    fn position(&self, fraction: i32) -> IVec2 {
        let block = self.block;
        let mut outward = direction(self.heading);
        outward.y = (outward.y * i32::from(block.squash)) >> 8;

        let mut start = self.particle.birthplace() + ((outward * self.radius) >> 6_i32);
        let mut flight = Flight {
            velocity: self.particle.launch_velocity(),
            gravity: block.plain.gravity.into(),
            drag: block.drag.into(),
            bounce: block.bounce.into(),
            depth: None,
        };
        if block.has(RichBlock::HAS_SPEED) {
            flight.velocity = (outward * self.speed + DIRECTION_LENGTH / 2) >> 14;
        }
        if block.has(RichBlock::HAS_FLOOR) {
            let level = i32::from(block.plain.area[1]) * 128 + self.floor * 256;
            start.y = start.y.min(level);
            flight.depth = Some(level - start.y);
        }
        start.wrapping_add(flight.moved(self.particle.age as i32, fraction))
    }

    /// The way that its right side faces, as long as a game pixel of its own is in the scene's.
    fn x_axis(&self, fraction: i32, zoom: i32) -> Vec2 {
        let age = self.particle.age as i32;
        let spun = self.spin * age + ((self.spin * fraction) >> FRACTION_BITS);
        let facing = if self.block.has(RichBlock::OUTWARD) { self.heading } else { 0 };
        let angle = self.angle.wrapping_add(spun as u16).wrapping_add(facing);

        // Its progress through life is out of 4096.
        let progress = (age * 256 + fraction) * 16 / self.particle.life as i32;
        let [at_birth, at_death] = self.block.scale.map(i32::from);
        let scale = at_birth + (((at_death - at_birth) * progress) >> 12);
        (direction(angle) * scale).as_vec2() * (zoom as f32 / (DIRECTION_LENGTH * 256) as f32)
    }

    fn region(&self) -> u32 {
        let count = self.block.frame_count as u32;
        let frame = match self.block.frame_ticks as u32 {
            0 => self.particle.age * count / self.particle.life,
            ticks => (self.first_frame as u32 + self.particle.age / ticks) % count,
        };
        self.block.frames[frame as usize]
    }

    fn style(&self) -> Style {
        let Self { block, particle, .. } = self;
        let index = if block.has(RichBlock::HAS_GRADIENT) {
            block.gradient[particle.color_number() as usize]
        } else {
            particle.index()
        };

        let [rise, fall] = block.fade.map(u32::from);
        let strength =
            particle.life.min(rise * (particle.age + 1)).min(fall * (particle.life - particle.age));
        let flag_if = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        Style {
            row: block.plain.row,
            opacity: (u32::from(block.plain.opacity) * strength / particle.life) as u8,
            flags: flag_if(block.plain.has(ParticleBlock::ADD), Style::ADD)
                | flag_if(block.frame_count == 0, Style::FILL)
                | flag_if(block.has(RichBlock::DISC), Style::ROUND)
                | flag_if(block.has(RichBlock::SILHOUETTE), Style::SILHOUETTE),
            index,
        }
    }
}

/// One value of an inclusive range, by 16 random bits.
fn pick(range: [impl Into<i32>; 2], random: u32) -> i32 {
    let [least, most] = range.map(Into::into);
    least + (((most - least + 1) as u32 * random) >> 16) as i32
}

/// An arc is its first angle, and how far the last is from it.
fn pick_angle([first, span]: [u16; 2], random: u32) -> u16 {
    first.wrapping_add(pick([0, span], random) as u16)
}
