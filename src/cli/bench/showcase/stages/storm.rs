//! The fort's volcano erupts. Every emitter is a plain stream whose particles die before they leave the view,
//! so all that are counted are drawn.

use std::f32::consts::TAU;

use glam::{IVec2, U16Vec2, UVec2, Vec2, vec2};

use super::scenery::{self, Scenery};
use super::{Moment, Stage};
use crate::base::{BoxError, Palette, Rgb};
use crate::draw::{BLOCK_SLOTS, Blend, DrawList, Emitter, FrameBuilder, Layout, ParticlePool};

/// On the backdrops.
const CRATER: Vec2 = vec2(428.0, 134.0);
/// The palette is this many ramps, and each jet takes the next.
const RAMPS: u8 = 32;
const RAMP_LEN: u8 = 8;
/// Lengths in an emitter's speeds are in this many parts of a pixel.
const FINE: f32 = 256.0;
const GRAVITY: i16 = 5;
/// With up to this many, particles are opaque. More are fainter, or together they would be plain white.
const MOST_OPAQUE: f32 = 70_000.0;
const LEAST_OPACITY: f32 = 3.0;

/// A spray of jets from one point.
struct Fan {
    mouth: Vec2,
    jets: u8,
    /// The speed of its longest jets, in pixels a tick.
    speed: f32,
    /// To either side of straight up.
    degrees: f32,
}

/// The view is at the top of the backdrops, which leaves the most room over the crater.
fn corner_of(view: UVec2) -> Vec2 {
    scenery::corner_of(view, CRATER.x).with_y(0.0)
}

fn fans(view: Vec2, crater: Vec2) -> [Fan; 6] {
    let speed_to_rise = |height: f32| (2.0 * f32::from(GRAVITY) / FINE * height).sqrt();
    let geyser = |x: f32, height: f32| Fan {
        mouth: view * vec2(x, 0.93),
        jets: 11,
        speed: speed_to_rise(view.y * height),
        degrees: 17.0,
    };
    let speed = speed_to_rise(crater.y);
    [
        Fan { mouth: crater, jets: 32, speed: 0.96 * speed, degrees: 78.0 },
        Fan { mouth: crater, jets: 20, speed: 0.7 * speed, degrees: 44.0 },
        geyser(0.09, 0.6),
        geyser(0.91, 0.6),
        geyser(0.33, 0.3),
        geyser(0.67, 0.3),
    ]
}

impl Fan {
    fn jet(&self, number: u8, view: Vec2) -> Emitter {
        let lean = 2.0 * f32::from(number) / f32::from(self.jets - 1) - 1.0;
        let velocity = Vec2::from_angle((lean * self.degrees - 90.0).to_radians()) * self.speed * FINE;
        let scatter = 0.022 * self.speed * FINE;
        let least = velocity - scatter;
        let most = velocity + scatter;

        // The ticks that it takes to reach the bottom and a side.
        let gravity = f32::from(GRAVITY);
        let ticks_to_fall =
            |depth: f32| (-most.y + (most.y * most.y + 2.0 * gravity * FINE * depth).sqrt()) / gravity;
        let to_bottom = ticks_to_fall(view.y - self.mouth.y);
        let room = if velocity.x < 0.0 { self.mouth.x } else { view.x - self.mouth.x };
        let to_side = room * FINE / (velocity.x.abs() + scatter);
        let life = to_bottom.min(to_side).clamp(1.0, Emitter::MAX_LIFE.into()) as u16;

        Emitter::stream(0)
            .at(self.mouth.as_ivec2() - IVec2::ONE)
            .area(U16Vec2::splat(2))
            .velocity(least.x as i16..=most.x as i16, least.y as i16..=most.y as i16)
            .gravity(GRAVITY)
            .life(life - life / 8..=life)
            .blend(Blend::Add)
    }
}

pub struct Storm {
    scenery: Scenery,
    /// The count and the output that the emitters were started for.
    started: Option<(u32, UVec2)>,
}

impl Storm {
    pub fn new(scenery: Scenery) -> Self {
        Self { scenery, started: None }
    }
}

/// A stream's particles depend only on the clock, so those that were in the air stay where they were.
fn restart_jets(count: u32, view: UVec2, pool: &mut ParticlePool) -> Result<(), BoxError> {
    let crater = CRATER - corner_of(view);
    let view = view.as_vec2();
    let fans = fans(view, crater);
    let jets = Vec::from_iter(fans.iter().flat_map(|fan| (0..fan.jets).map(|number| fan.jet(number, view))));
    let opacity = (255.0 * (MOST_OPAQUE / count as f32).powf(0.85)).clamp(LEAST_OPACITY, 255.0) as u8;

    // Large shares are whole blocks, so that the largest count fits in the pool.
    let unit = if count > 1 << 20 { BLOCK_SLOTS } else { 1 };
    let mut left = count;
    pool.clear();
    for (number, jet) in (0..).zip(&jets) {
        let share = (left / (jets.len() as u32 - number)).next_multiple_of(unit).min(left);
        left -= share;
        let first = number as u8 % RAMPS * RAMP_LEN;
        let jet = jet.ramp(first, first + (RAMP_LEN - 1)).opacity(opacity).seed(3 * number);
        pool.try_emit(&Emitter { count: share, ..jet })?;
    }
    Ok(())
}

/// Hues run across the jets, and unless it is calm so do pulses of light.
fn spark_color(index: u8, moment: Moment) -> Rgb {
    const HOT: Rgb = Rgb(255, 224, 170);

    let across = f32::from(index / RAMP_LEN) / f32::from(RAMPS);
    let age = f32::from(index % RAMP_LEN) / f32::from(RAMP_LEN - 1);
    let hue = across + 0.2 * age - 0.2 * moment.seconds;
    let channel = |offset: f32| ((0.6 + 0.55 * (TAU * (offset - hue)).cos()) * 255.0).max(30.0) as u8;
    let color = HOT.towards(Rgb(channel(0.0), channel(0.667), channel(0.333)), (110.0 + 600.0 * age) as u8);
    let pulse = 0.5 + 0.5 * (TAU * (2.0 * across - 0.7 * moment.seconds)).sin();
    if moment.calm { color } else { color.towards(Rgb::BLACK, (100.0 * pulse * pulse) as u8) }
}

impl Stage for Storm {
    fn layout(&self, output: UVec2) -> Layout {
        scenery::layout(output)
    }

    fn palette(&self) -> Palette {
        self.scenery.palette().clone()
    }

    fn prepare(&mut self, count: u32, output: UVec2, frame: &mut FrameBuilder) -> Result<(), BoxError> {
        if self.started.is_none() {
            frame.particles = ParticlePool::with_capacity(ParticlePool::MAX_PARTICLES);
        }
        if self.started.replace((count, output)) != Some((count, output)) {
            restart_jets(count, self.layout(output).view(), &mut frame.particles)?;
        }
        Ok(())
    }

    fn draw(&self, moment: Moment, out: &mut DrawList) {
        const NIGHT: Rgb = Rgb(96, 80, 130);

        let mut night = out.palette().tinted(NIGHT);
        self.scenery.cycle(&mut night, moment.seconds);
        let row = out.add_palette(&night);
        self.scenery.draw(corner_of(out.layout().view()), 0.0, row, out);

        *out.palette_mut() = Palette::from_fn(|index| spark_color(index, moment));
        out.particles(Vec2::ZERO, moment.blend);
    }
}
