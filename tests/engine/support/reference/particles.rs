//! The reference's particles.

use palcade::Palette;
use palcade::draw::{Coloring, Emitter, Timing};
use palcade::glam::{I64Vec2, IVec2, i64vec2};
use palcade::internal::base::mix;

use super::{Paint, Reference};

impl Reference {
    /// The emitter began at tick 0.
    pub fn particles(&mut self, emitter: &Emitter, now: u32, camera: IVec2, palette: &Palette) {
        for slot in emitter.first_slot..emitter.first_slot + emitter.count {
            let Some(particle) = Particle::at(now, slot, emitter) else { continue };
            let in_view = particle.position() - camera.as_i64vec2() * 256;
            let corner = (in_view * i64::from(self.zoom)).div_euclid(I64Vec2::splat(256)).as_ivec2();
            let paint = Paint { palette, opacity: particle.opacity(), blend: emitter.blend };
            self.cover(corner, particle.size() * self.zoom, paint, |_| Some(particle.index()));
        }
    }
}

struct Particle<'a> {
    emitter: &'a Emitter,
    life: u32,
    age: u32,
    /// Random numbers, each of whose halves makes one choice.
    motion: u32,
    look: u32,
    place: u32,
}

impl<'a> Particle<'a> {
    /// `None` if the slot has none alive.
    fn at(now: u32, slot: u32, emitter: &'a Emitter) -> Option<Self> {
        let random = |stream: u32| mix(mix(emitter.seed + stream).wrapping_add(slot));
        let life = pick(random(0), emitter.life) as u32;
        let phase = if emitter.timing == Timing::Burst { 0 } else { random(1) % life };
        let generation = (now + phase) / life;
        let age = (now + phase) % life;

        let born = i64::from(now) - i64::from(age);
        match emitter.timing {
            Timing::Burst if born != 0 => return None,
            Timing::Loop(ticks) if !(0..ticks.into()).contains(&born) => return None,
            _ => {}
        }
        let motion = mix(random(2).wrapping_add(generation));
        Some(Self { emitter, life, age, motion, look: mix(motion), place: mix(mix(motion)) })
    }

    fn launch_velocity(&self) -> I64Vec2 {
        let Emitter { velocity_x, velocity_y, round, .. } = *self.emitter;
        let velocity = i64vec2(pick(self.motion & 0xFFFF, velocity_x), pick(self.motion >> 16, velocity_y));
        let least = i64vec2(velocity_x[0].into(), velocity_y[0].into());
        let most = i64vec2(velocity_x[1].into(), velocity_y[1].into());
        let half = (most - least + 1) / 2;
        let from_middle = velocity - least - half;
        if round && from_middle.length_squared() > half.x * half.y {
            return least + half + from_middle.div_euclid(I64Vec2::splat(2));
        }
        velocity
    }

    /// In 1/256 pixel. It is stepped from its birth, where the renderers use a formula.
    fn position(&self) -> I64Vec2 {
        let area = self.emitter.area.as_i64vec2();
        let within_area = i64vec2((self.place & 0xFFFF).into(), (self.place >> 16).into()) * area / 256;
        let mut position = self.emitter.position.as_i64vec2() * 256 - area * 128 + within_area;
        let mut velocity = self.launch_velocity();
        for _ in 0..self.age {
            velocity.y += i64::from(self.emitter.gravity);
            position += velocity;
        }
        position
    }

    fn size(&self) -> IVec2 {
        let side = pick(self.look & 0xFFFF, self.emitter.size) as i32;
        IVec2::new(side, side + i32::from(self.emitter.streak))
    }

    fn index(&self) -> u8 {
        let [first, last] = self.emitter.colors.map(i64::from);
        let count = (last - first).abs() + 1;
        let shade = if self.emitter.coloring == Coloring::Ramp {
            i64::from(self.age) * count / i64::from(self.life)
        } else {
            i64::from(self.look >> 16) % count
        };
        (first + shade * (last - first).signum()) as u8
    }

    fn opacity(&self) -> u8 {
        (u32::from(self.emitter.opacity) * (self.life - self.age) / self.life) as u8
    }
}

/// One value of an inclusive range.
fn pick(random: u32, range: [impl Into<i64>; 2]) -> i64 {
    let [least, most] = range.map(Into::into);
    least + i64::from(random) % (most - least + 1)
}
