//! Ways of laying colour on a canvas.

use glam::{DVec2, dvec2};

use super::canvas::Canvas;
use super::ramp::{INK, Ramp};
use super::shape::Shape;

pub const TO_LIGHT: DVec2 = dvec2(-0.64, -0.77);

/// Rounds a level, with ordered dither only in the share `blend` of each step that is nearest the next.
pub fn dither(level: f64, blend: f64, x: i32, y: i32) -> i32 {
    const BAYER: [[u8; 2]; 2] = [[0, 2], [3, 1]];
    let threshold = (f64::from(BAYER[(y & 1) as usize][(x & 1) as usize]) + 0.5) / 4.0 - 0.5;
    (level + threshold * blend).round() as i32
}

/// A colour some steps along its own ramp.
pub fn shifted(index: u8, steps: i32) -> u8 {
    if index == 0 { 0 } else { Ramp(index & !7).shade(i32::from(index & 7) + steps).max(1) }
}

/// A colour of a range that the engine rotates. Whatever is drawn flows along its phase.
pub fn cycling(ramp: Ramp, phase: i32) -> u8 {
    ramp.shade(phase.rem_euclid(8))
}

pub fn picture(width: i32, height: i32, color: impl Fn(i32, i32) -> u8) -> Canvas {
    let mut canvas = Canvas::new(width, height);
    for (x, y) in canvas.points() {
        canvas.set(x, y, color(x, y));
    }
    canvas
}

/// A drawing with a dark line around it, in the hue of what it borders.
pub fn sprite(width: i32, height: i32, draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut bare = Canvas::new(width, height);
    draw(&mut bare);
    picture(width, height, |x, y| {
        let neighbours = [(0, 1), (1, 0), (-1, 0), (0, -1)].map(|(dx, dy)| bare.get(x + dx, y + dy));
        match (bare.get(x, y), neighbours.iter().position(|&index| index != 0)) {
            (0, Some(side @ 0..2)) => shifted(neighbours[side], -7),
            (0, Some(_)) => INK.shade(1),
            (index, _) => index,
        }
    })
}

impl Canvas {
    pub fn paint(&mut self, shape: Shape, color: impl Fn(i32, i32) -> u8) {
        for (x, y) in shape.pixels() {
            self.set(x, y, color(x, y));
        }
    }

    pub fn flat(&mut self, shape: Shape, ramp: Ramp, shade: i32) {
        self.paint(shape, |_, _| ramp.shade(shade));
    }

    pub fn erase(&mut self, shape: Shape) {
        self.paint(shape, |_, _| 0);
    }

    /// A flat face with one lit and one shaded edge.
    pub fn slab(&mut self, shape: Shape, ramp: Ramp, shade: i32) {
        self.paint(shape.clone(), |x, y| {
            let open = |dx, dy| i32::from(!shape.covers(x + dx, y + dy));
            ramp.shade(shade + 2 * open(0, -1) + open(-1, 0) * (1 - open(0, -1)) - open(1, 0).max(open(0, 1)))
        });
    }

    /// A rounded body.
    pub fn round(&mut self, shape: Shape, ramp: Ramp, shade: i32) {
        let thickness = shape.pixels().map(|(x, y)| -shape.distance(x, y)).fold(0.5, f64::max) + 0.5;
        self.paint(shape.clone(), |x, y| {
            let lean = shape.outward(x, y).normalize_or_zero() * (1.0 + shape.distance(x, y) / thickness);
            let light = lean.dot(TO_LIGHT) * 2.6 + (1.0 - lean.length_squared()).sqrt() * 1.6 - 1.2;
            ramp.shade(shade + light.round() as i32).max(1)
        });
    }

    /// Lightens or darkens what is already there.
    pub fn tint(&mut self, shape: Shape, steps: i32) {
        for (x, y) in shape.pixels() {
            self.set(x, y, shifted(self.get(x, y), steps));
        }
    }

    /// Moves what is already there to another ramp, keeping its modelling.
    pub fn dye(&mut self, shape: Shape, ramp: Ramp, steps: i32) {
        for (x, y) in shape.pixels() {
            if let index @ 1.. = self.get(x, y) {
                self.set(x, y, ramp.shade(i32::from(index & 7) + steps));
            }
        }
    }

    /// Stands a picture with the middle of its bottom edge here, wrapping round the sides.
    pub fn stand(&mut self, other: &Self, x: i32, y: i32) {
        for lap in [-self.width, 0, self.width] {
            self.stamp(other, x - other.width / 2 + lap, y - other.height);
        }
    }

    pub fn upside_down(&self) -> Self {
        picture(self.width, self.height, |x, y| self.get(x, self.height - 1 - y))
    }
}
