//! The reference's particles. Each is stepped from its birth, where the renderers use formulas.

use std::f64::consts::TAU;

use palcade::IndexedImage;
use palcade::draw::{Animation, Coloring, Emitter, Fade, Timing};
use palcade::glam::{DVec2, I64Vec2, IVec2, dvec2, i64vec2};
use palcade::internal::base::{DIRECTION_LENGTH, direction, mix};

/// Lengths are in 1/256 pixel.
const PIXEL: i64 = 256;
const TURN: i64 = 65536;
const MAX_LANDINGS: u32 = 8;
/// The formulas for drag and bounces round a few times, so they may be this far from the steps.
const SLACK: f64 = 6.0;

/// A particle of an emitter that began at tick 0.
pub struct Particle<'a> {
    emitter: &'a Emitter,
    life: i64,
    age: i64,
    /// Its random numbers of 16 bits, each of which makes one choice.
    random: [i64; 12],
}

/// Which of a particle's random numbers makes each choice. Those of a vector are followed by its y.
const VELOCITY: usize = 0;
const HEADING: usize = 0;
const SPEED: usize = 1;
const SIDE: usize = 2;
const COLOR: usize = 3;
const BIRTHPLACE: usize = 4;
const RADIUS: usize = 6;
const FLOOR: usize = 7;
const ANGLE: usize = 8;
const SPIN: usize = 9;
const FRAME: usize = 10;

impl<'a> Particle<'a> {
    /// Those that are alive, back to front.
    pub fn all(emitter: &'a Emitter, now: u32) -> impl Iterator<Item = Self> {
        (0..emitter.count).filter_map(move |number| Self::at(now, emitter.first_slot + number, emitter))
    }

    fn at(now: u32, slot: u32, emitter: &'a Emitter) -> Option<Self> {
        let stream = |number: u32| mix(mix(emitter.seed + number).wrapping_add(slot));
        let life = by_remainder(stream(0).into(), emitter.life);
        let start = i64::from(emitter.delay);
        let phase = if emitter.timing == Timing::Burst { -start } else { i64::from(stream(1)) % life };
        let generation = (i64::from(now) + phase).div_euclid(life);
        let age = (i64::from(now) + phase).rem_euclid(life);

        let born = i64::from(now) - age;
        let has_begun = emitter.warm || born >= start;
        let is_alive = match emitter.timing {
            Timing::Burst => born == start,
            Timing::Loop(ticks) => has_begun && born < start + i64::from(ticks),
            Timing::UntilStopped => has_begun,
            _ => true,
        };
        let mut bits = stream(2).wrapping_add(generation as u32);
        let random = std::array::from_fn(|number| {
            if number % 2 == 0 {
                bits = mix(bits);
            }
            i64::from(bits >> (number % 2 * 16) & 0xFFFF)
        });
        is_alive.then_some(Self { emitter, life, age, random })
    }

    pub fn born(&self, now: u32) -> i64 {
        i64::from(now) - self.age
    }

    fn pick(&self, choice: usize, range: [impl Into<i64>; 2]) -> i64 {
        let [least, most] = range.map(Into::into);
        least + (most - least + 1) * self.random[choice] / 65536
    }

    /// In 1/65536 turn.
    fn pick_angle(&self, choice: usize, [first, last]: [i16; 2]) -> i64 {
        let span = (i64::from(last - first) * TURN / 360).min(TURN - 1);
        i64::from(first) * TURN / 360 + self.pick(choice, [0, span])
    }

    /// Along the way that its cone sends it, rounded down.
    fn outward(&self, length: i64, rounding: i64) -> I64Vec2 {
        let way = direction(self.pick_angle(HEADING, self.emitter.cone) as u16).as_i64vec2();
        let squashed = way.with_y((way.y * (i64::from(self.emitter.squash) * 256 / 100)).div_euclid(256));
        (squashed * length + rounding).div_euclid(I64Vec2::splat(DIRECTION_LENGTH.into()))
    }

    fn launch_velocity(&self) -> I64Vec2 {
        let Emitter { velocity_x, velocity_y, round, speed, .. } = *self.emitter;
        if let Some(speed) = speed {
            return self.outward(self.pick(SPEED, speed), i64::from(DIRECTION_LENGTH) / 2);
        }
        let velocity = i64vec2(
            by_remainder(self.random[VELOCITY], velocity_x),
            by_remainder(self.random[VELOCITY + 1], velocity_y),
        );
        let least = i64vec2(velocity_x[0].into(), velocity_y[0].into());
        let most = i64vec2(velocity_x[1].into(), velocity_y[1].into());
        let half = (most - least + 1) / 2;
        let from_middle = velocity - least - half;
        if round && from_middle.length_squared() > half.x * half.y {
            return least + half + from_middle.div_euclid(I64Vec2::splat(2));
        }
        velocity
    }

    fn birthplace(&self) -> I64Vec2 {
        let area = self.emitter.area.as_i64vec2();
        let within_area = i64vec2(self.random[BIRTHPLACE], self.random[BIRTHPLACE + 1]) * area / 256;
        let on_ring = self.outward(self.pick(RADIUS, self.emitter.ring) * PIXEL, 0);
        self.emitter.position.as_i64vec2() * PIXEL - area * PIXEL / 2 + within_area + on_ring
    }

    /// In 1/256 pixel.
    fn position_at(&self, age: i64) -> DVec2 {
        let Emitter { gravity, drag, bounce, floor, .. } = *self.emitter;
        let floor = floor
            .map(|depth| ((i64::from(self.emitter.position.y) + self.pick(FLOOR, depth)) * PIXEL) as f64);
        let kept = 1.0 - f64::from(drag) / 100.0;
        let kept = dvec2(kept, if floor.is_some() { 1.0 } else { kept });
        let floor = floor.unwrap_or(f64::INFINITY);

        let mut position = self.birthplace().as_dvec2().min(dvec2(f64::INFINITY, floor));
        let mut velocity = self.launch_velocity().as_dvec2();
        let mut landings = 0;
        for _ in 0..age {
            velocity = velocity * kept + DVec2::Y * f64::from(gravity);
            position += velocity;
            if position.y > floor {
                position.y = floor;
                velocity = velocity * f64::from(bounce) / 100.0;
                velocity.y = -velocity.y.floor();
                landings += 1;
            }
            if landings == MAX_LANDINGS {
                break;
            }
        }
        position
    }

    /// The scene pixel that it is in after a fraction of its next tick, and whether that is too close to call.
    pub fn pixel(&self, fraction: f64, camera: IVec2, zoom: i32) -> (IVec2, bool) {
        let position = self.position_at(self.age).lerp(self.position_at(self.age + 1), fraction).floor();
        let pixel_at = |offset: f64| {
            (((position + offset) / PIXEL as f64 - camera.as_dvec2()) * f64::from(zoom)).floor().as_ivec2()
        };
        let is_rounded = self.emitter.drag > 0 || self.emitter.bounce > 0;
        (pixel_at(0.0), is_rounded && pixel_at(-SLACK) != pixel_at(SLACK))
    }

    /// In game pixels.
    pub fn side(&self) -> i32 {
        by_remainder(self.random[SIDE], self.emitter.size) as i32
    }

    /// In radians.
    pub fn angle(&self, fraction: f64) -> f64 {
        let spin = self.pick(SPIN, self.emitter.spin.map(|degrees| i64::from(degrees) * TURN / 360 / 60));
        let mut angle = self.pick_angle(ANGLE, self.emitter.angle);
        if self.emitter.outward {
            angle += self.pick_angle(HEADING, self.emitter.cone);
        }
        (angle as f64 + spin as f64 * (self.age as f64 + fraction)) * TAU / TURN as f64
    }

    /// It changes in steps of 1/256, at 4096 moments of a life.
    pub fn scale(&self, fraction: f64) -> f64 {
        let [at_birth, at_death] =
            self.emitter.scale.map(|percent| (f64::from(percent) * 256.0 / 100.0).floor());
        let progress = ((self.age as f64 + fraction) * 4096.0 / self.life as f64).floor() / 4096.0;
        (at_birth + (at_death - at_birth) * progress).floor() / 256.0
    }

    pub fn frame<'b>(&self, frames: &'b [IndexedImage]) -> &'b IndexedImage {
        let count = frames.len() as i64;
        let at_random = self.pick(FRAME, [0, count - 1]);
        let number = match self.emitter.animation {
            Animation::Random => at_random,
            Animation::Loop(ticks) => (at_random + self.age / i64::from(ticks)) % count,
            _ => self.age * count / self.life,
        };
        &frames[number as usize]
    }

    pub fn index(&self) -> u8 {
        if let Some(gradient) = &self.emitter.gradient {
            let indices = gradient.as_slice();
            return indices[self.age as usize * indices.len() / self.life as usize];
        }
        let [first, last] = self.emitter.colors.map(i64::from);
        let count = (last - first).abs() + 1;
        let is_ramp = self.emitter.coloring == Coloring::Ramp;
        let shade = if is_ramp { self.age * count / self.life } else { self.random[COLOR] % count };
        (first + shade * (last - first).signum()) as u8
    }

    pub fn opacity(&self) -> u8 {
        let left = self.life - self.age;
        let strength = match self.emitter.fade {
            Fade::Out => left,
            Fade::Late => 4 * left,
            Fade::InOut => 4 * left.min(self.age + 1),
            _ => self.life,
        };
        (i64::from(self.emitter.opacity) * strength.min(self.life) / self.life) as u8
    }
}

/// One value of an inclusive range.
fn by_remainder(random: i64, range: [impl Into<i64>; 2]) -> i64 {
    let [least, most] = range.map(Into::into);
    least + random % (most - least + 1)
}
