//! What a skill does to the cell that it hits. Each is drawn about its own centre, at a time from 0 to 1.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

use crate::Sheet;
use crate::noise::{Random, fractal_noise};
use crate::palette::*;
use crate::solids::steps;
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_fraction;
use crate::tools::paint::{dither, picture};
use crate::tools::shape::{Shape, disc, oval, pixel_centre, polygon, stroke};

const FRAMES: i32 = 8;
const CENTRE: DVec2 = dvec2(48.0, 60.0);
/// Below the centre.
const FLOOR: f64 = 23.0;

/// One frame of an effect, while it is drawn.
struct EffectFrame {
    canvas: Canvas,
    time: f64,
    random: Random,
}

impl EffectFrame {
    /// Rises from nothing and falls back.
    fn swell(&self) -> f64 {
        (self.time.powf(0.7) * PI).sin()
    }

    /// Brightest at the core; it cools and frays as time runs out.
    fn light(&mut self, shape: Shape, ramp: Ramp, rim: f64) {
        let shape = shape.moved(CENTRE.x, CENTRE.y);
        let fading = (self.time - 0.6).max(0.0) * 2.4;
        for (x, y) in shape.pixels().filter(|&(x, y)| random_fraction(x / 2, y) >= fading * 0.8) {
            self.canvas.set(x, y, ramp + (rim + fading * 2.0 + shape.distance(x, y) * 1.7) as i32);
        }
    }

    /// A stroke along a path from 0 to 1, sharp at both ends.
    fn streak(&mut self, ramp: Ramp, width: f64, path: impl Fn(f64) -> DVec2) {
        let knots =
            steps(9).flat_map(|part| path(part).extend(0.6 + width * (part.powf(1.5) * PI).sin()).to_array());
        self.light(stroke(&knots.collect::<Vec<_>>()), ramp, 4.0);
    }

    fn star(&mut self, at: DVec2, reach: f64, rays: i32, ramp: Ramp) {
        let corner = |step: i32| {
            at + DVec2::from_angle(f64::from(step) * PI / f64::from(rays))
                * reach
                * [1.0, 0.27, if rays > 4 { 0.62 } else { 1.0 }, 0.27][step as usize % 4]
        };
        self.light(
            polygon(&(0..rays * 2).flat_map(|step| corner(step).to_array()).collect::<Vec<_>>()),
            ramp,
            3.0,
        );
    }

    /// Sparks that fly outward from the time `from`.
    fn sparks(&mut self, ramp: Ramp, from: f64) {
        let age = (self.time - from) / (1.0 - from);
        if age <= 0.0 {
            return;
        }
        for _ in 0..12 {
            let way = DVec2::from_angle(self.random.between(0, TAU)) * self.random.between(16, 32);
            self.streak(ramp, 1.2, |part| way * (age.sqrt() - 0.2 + part * 0.2) + DVec2::Y * age * age * 2.0);
        }
    }

    /// A ring that spreads over the floor.
    fn ring(&mut self, ramp: Ramp) {
        let radius = 8.0 + self.time.sqrt() * 17.0;
        self.light(
            oval(0, FLOOR, radius, radius / 2.0) - oval(0, FLOOR - 0.5, radius - 3.0, radius / 2.0 - 2.0),
            ramp,
            3.5,
        );
    }

    /// A cloud whose density, from 0 to 1, picks its shade.
    fn cloud(&mut self, ramp: Ramp, density: impl Fn(DVec2) -> f64) {
        let color = |x, y| {
            let density = density(pixel_centre(x, y) - CENTRE);
            if density > 0.0 { ramp + (6.5 - density * 7.0) as i32 } else { 0 }
        };
        self.canvas.stamp(&picture(96, 96, color), 0, 0);
    }
}

/// Two cuts that cross.
fn slash(effect: &mut EffectFrame) {
    for (side, delay) in [(1.0, 0.0), (-1.0, 0.22)] {
        let head = ((effect.time - delay) * 4.0).min(1.0);
        let tail = ((effect.time - delay - 0.3) * 1.5).max(0.0);
        if head > tail {
            effect.streak(ICE, 8.0 * (1.0 - tail), |part| {
                let along = tail + (head - tail) * part;
                dvec2(side * (34.0 - along * 68.0), -36.0 + along * 62.0)
                    + dvec2(side, 1.0) * (along * PI).sin() * 7.0
            });
        }
    }
    effect.sparks(ICE, 0.3);
}

/// Three streaks side by side, and a flash.
fn thrust(effect: &mut EffectFrame) {
    let head = (effect.time * 3.0).min(1.0);
    let swell = effect.swell();
    for (offset, length) in [(-8.0, 0.6), (8.0, 0.5), (0.0, 1.0)] {
        effect.streak(QI, 7.0 * swell * length * length, |part| {
            dvec2(1.0, -0.35) * (-44.0 + 88.0 * head * length * part) + DVec2::Y * offset
        });
    }
    effect.star(DVec2::ZERO, swell * 20.0, 4, QI);
    effect.sparks(QI, 0.3);
}

fn impact(effect: &mut EffectFrame) {
    effect.light(disc(0, 0, 6.0 + effect.time * 27.0).rim(3.5 - effect.time * 2.5), FIRE, 4.0);
    effect.star(DVec2::ZERO, effect.swell().powi(2) * 34.0, 10, FIRE);
    effect.sparks(FIRE, 0.15);
}

/// A whirlwind that carries leaves.
fn wind(effect: &mut EffectFrame) {
    let time = effect.time;
    let swell = effect.swell();
    for level in steps(7) {
        let whirl = |part: f64| {
            DVec2::from_angle(time * 11.0 + level * 9.0 + part * 4.0)
                * dvec2(1.0, 0.3)
                * (9.0 + level * 24.0)
                * (0.5 + swell * 0.5)
                + dvec2((level * 5.0 + time * 6.0).sin() * 4.0, FLOOR - level * 62.0 * time.powf(0.3))
        };
        effect.streak(MIST, swell * 3.5, whirl);
        let leaf = whirl(1.3);
        effect.light(
            stroke(&[leaf.x - 3.0, leaf.y + 1.0, 1.0, leaf.x, leaf.y, 3.0, leaf.x + 3.0, leaf.y - 2.0, 1.0]),
            QI,
            5.0,
        );
    }
}

/// Four curls of water, one within another.
fn wave(effect: &mut EffectFrame) {
    let time = effect.time;
    let swell = effect.swell();
    effect.ring(ICE);
    for size in [1.0, 0.78, 0.56, 0.36] {
        let curl = |part: f64| {
            dvec2(time * 26.0 - 8.0, FLOOR - 28.0 * swell * size)
                + DVec2::from_angle(2.0 + part * (3.0 + time * 2.5)) * size * swell * (34.0 - part * 16.0)
        };
        let knots: Vec<_> = steps(9)
            .flat_map(|part| curl(part).extend(1.0 + swell * 12.0 * (1.0 - part)).to_array())
            .collect();
        effect.light(stroke(&knots), ICE, 0.0);
        let body = stroke(&knots).moved(CENTRE.x + 1.0, CENTRE.y + 2.0).grown(-0.8);
        effect.canvas.paint(body.clone(), |x, y| ICE + (2.5 - body.distance(x, y)) as i32);
    }
    effect.sparks(ICE, 0.4);
}

fn quake(effect: &mut EffectFrame) {
    let time = effect.time;
    let swell = effect.swell();
    effect.ring(FIRE);

    // Spikes of rock.
    for (x, y, height) in [(-6, -6, 44), (12, -4, 34), (-19, 0, 24), (22, 2, 18), (1, 5, 27)] {
        let x = CENTRE.x + f64::from(x);
        let y = CENTRE.y + FLOOR + f64::from(y);
        let height = f64::from(height) * swell;
        let tip = x + (x - CENTRE.x) * 0.35;
        let corners = [
            [x - 8.0, y],
            [tip - 3.0, y - height * 0.8],
            [tip + 1.0, y - height],
            [x + 8.0, y],
            [x, y + 3.0],
        ];
        let spike = polygon(corners.as_flattened());
        effect.canvas.fill(spike.grown(1), EARTH + 0);
        effect.canvas.part(spike, EARTH + 5);
        effect.canvas.tint(polygon(&[tip + 1.0, y - height, x + 8.0, y, x + 1.0, y + 3.0]), -2);
    }

    // Flying stones.
    for _ in 0..10 {
        let at = CENTRE
            + dvec2(
                effect.random.within(42) * time.sqrt(),
                FLOOR - effect.random.between(30, 66) * (time * 2.9).sin(),
            );
        effect.canvas.part(disc(at.x, at.y, effect.random.between(1.5, 3)), EARTH + 2);
    }
}

fn needles(effect: &mut EffectFrame) {
    for delay in steps(7) {
        let mark = dvec2(effect.random.within(14), effect.random.within(16));
        let age = effect.time * 4.0 - delay * 1.6;
        if age > 0.0 {
            effect.streak(ICE, 1.4, |part| {
                mark + dvec2(-1.0, -0.7) * ((1.0 - age).max(0.0) * 26.0 + 15.0 * (1.0 - part))
            });
            effect.star(mark, (8.0 - (age - 1.4).abs() * 9.0).max(0.0), 4, ICE);
        }
    }
}

fn arrow(effect: &mut EffectFrame) {
    let tip = dvec2(-1.0, -0.5) * (0.3 - effect.time).max(0.0) * 80.0;
    let back = dvec2(-1.0, -0.5 + (effect.time * 25.0).sin() * 0.07);

    // The flash.
    effect.star(DVec2::ZERO, (20.0 - (effect.time - 0.45).abs() * 70.0).max(0.0), 8, FIRE);

    // The shaft, the head and the feathers.
    effect.streak(AUTUMN, 1.6, |part| tip + back * 32.0 * part);
    effect.streak(ICE, 4.5, |part| tip + back * 8.0 * part);
    effect.streak(MIST, 5.0, |part| tip + back * (22.0 + 11.0 * part));
    effect.sparks(FIRE, 0.3);
}

fn venom(effect: &mut EffectFrame) {
    let time = effect.time;
    let swell = effect.swell();

    // A cloud of poison.
    effect.cloud(BLOSSOM, |at| {
        (swell * 0.85 - (at + DVec2::Y * (time * 18.0 - 4.0)).length() / 36.0
            + fractal_noise(at.x / 8.0, at.y / 8.0 + time * 3.0, 1) * 0.4)
            .min(0.62)
    });

    // Bubbles.
    for _ in 0..9 {
        let x = effect.random.within(25);
        let y = 18.0 - effect.random.between(20, 66) * time;
        let bubble = disc(x, y, effect.random.between(2, 5) * (0.4 + time));
        effect.light(bubble.rim(1.3), QI, 3.0);
    }
}

fn heal(effect: &mut EffectFrame) {
    let time = effect.time;
    let swell = effect.swell();
    effect.ring(QI);

    // Two rising spirals.
    for turn in [0.0, PI] {
        effect.streak(QI, swell * 3.5, |part| {
            dvec2((turn + (time + part * 0.4) * 11.0).sin() * 17.0, FLOOR - (time * 0.7 + part * 0.4) * 62.0)
        });
    }

    // Twinkling stars.
    for _ in 0..9 {
        let at = dvec2(effect.random.within(24), effect.random.between(-5, 22) - time * 42.0);
        let twinkle = (time * 9.0 + at.x).sin().abs();
        effect.star(at, 2.5 + twinkle * swell * 5.0, 4, if at.x > 0.0 { QI } else { FIRE });
    }
}

/// Shards of ice that grow from the floor.
fn frost(effect: &mut EffectFrame) {
    effect.ring(ICE);
    let growth = (effect.time * 2.6).min(1.0);
    for (x, height) in [(-16, 26), (17, 30), (-8, 44), (9, 40), (0, 62), (-5, 20), (7, 16)] {
        let x = f64::from(x);
        let top = FLOOR - f64::from(height) * growth;
        let tip = x * (1.0 + growth * 0.9);
        let shoulder = top + 10.0 * growth;
        let corners = [
            [x - 3.0, FLOOR + 2.0],
            [tip - 6.0, shoulder],
            [tip, top],
            [tip + 6.0, shoulder],
            [x + 3.0, FLOOR + 2.0],
        ];
        effect.light(polygon(corners.as_flattened()), ICE, 6.5);
    }
    effect.sparks(ICE, 0.5);
}

fn flame(effect: &mut EffectFrame) {
    let time = effect.time;
    let swell = effect.swell();
    effect.cloud(FIRE, |at| {
        let up = FLOOR - at.y - (time - 0.6).max(0.0) * 60.0;
        let body = dvec2(at.x / 26.0, if up > 6.0 { (up - 6.0) / 58.0 } else { (up - 6.0) / 13.0 }).length();
        swell * 1.05 - body
            + fractal_noise(at.x / 6.0, at.y / 14.0 + time * 5.0, 2) * (0.15 + up.abs() / 110.0).min(0.45)
    });
}

/// A wisp of mist.
fn wisp(seed: i32) -> Canvas {
    picture(192, 64, |x, y| {
        let at = pixel_centre(x, y) - dvec2(96.0, 32.0);
        let body = 1.0 - (at / dvec2(92.0, 28.0)).length();
        let density = body * (1.0 + fractal_noise(at.x / 44.0, at.y / 7.0, seed) * 1.3) * 5.5;
        let level = dither(density - 0.4, 1.0, x, y);
        if body > 0.0 && level > 0 { MIST + (4 - level) } else { 0 }
    })
}

fn sheet(name: &str, draw: fn(&mut EffectFrame)) -> Sheet {
    Sheet::of(format!("effects/{name}"), FRAMES, |frame| {
        let mut effect = EffectFrame {
            canvas: Canvas::new(96, 96),
            time: (f64::from(frame) + 0.6) / f64::from(FRAMES),
            random: Random(name.len() as i32),
        };
        draw(&mut effect);
        effect.canvas
    })
}

pub fn sheets() -> Vec<Sheet> {
    vec![
        sheet("slash", slash),
        sheet("thrust", thrust),
        sheet("impact", impact),
        sheet("wind", wind),
        sheet("wave", wave),
        sheet("quake", quake),
        sheet("needles", needles),
        sheet("arrow", arrow),
        sheet("venom", venom),
        sheet("heal", heal),
        sheet("frost", frost),
        sheet("flame", flame),
        Sheet::of("mist".into(), 3, wisp),
    ]
}
