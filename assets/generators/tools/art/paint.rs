//! Ways of laying colour on a canvas.

use glam::{DVec2, dvec2};

use super::canvas::Canvas;
use super::ramp::{INK, Ramp};
use super::shape::Shape;

/// The light comes from the upper left.
pub const TO_LIGHT: DVec2 = dvec2(-0.64, -0.77);

/// Rounds a level, with ordered dither only in the share `blend` of each step that is nearest the next.
pub fn dither(level: f64, blend: f64, x: i32, y: i32) -> i32 {
    const BAYER: [[u8; 2]; 2] = [[0, 2], [3, 1]];
    let threshold = (f64::from(BAYER[(y & 1) as usize][(x & 1) as usize]) + 0.5) / 4.0 - 0.5;
    (level + threshold * blend).round() as i32
}

/// A colour some steps along its own ramp.
pub fn shift_shade(index: u8, steps: i32) -> u8 {
    if index == 0 {
        return 0;
    }
    let ramp = Ramp(index / 8 * 8);
    let shade = i32::from(index % 8);
    // The darkest ink is transparent.
    ramp.shade(shade + steps).max(1)
}

/// A picture from the colour at each x and y.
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
        // The line is ink on the sides away from the light.
        match (bare.get(x, y), neighbours.iter().position(|&index| index != 0)) {
            (0, Some(side @ 0..2)) => shift_shade(neighbours[side], -7),
            (0, Some(_)) => INK.shade(1),
            (index, _) => index,
        }
    })
}

impl Canvas {
    /// Fills a shape with the colour at each x and y.
    pub fn paint(&mut self, shape: Shape, color: impl Fn(i32, i32) -> u8) {
        for (x, y) in shape.pixels() {
            self.set(x, y, color(x, y));
        }
    }

    /// A flat face with one lit and one shaded edge.
    pub fn bevel(&mut self, shape: Shape, ramp: Ramp, shade: i32) {
        self.paint(shape.clone(), |x, y| {
            let is_open = |dx, dy| !shape.covers(x + dx, y + dy);
            let light = if is_open(0, -1) {
                2
            } else if is_open(-1, 0) {
                1
            } else {
                0
            };
            let shadow = if is_open(1, 0) || is_open(0, 1) { 1 } else { 0 };
            ramp.shade(shade + light - shadow)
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
            self.set(x, y, shift_shade(self.get(x, y), steps));
        }
    }

    /// Moves what is already there to another ramp, keeping its modelling.
    pub fn recolor(&mut self, shape: Shape, ramp: Ramp, steps: i32) {
        for (x, y) in shape.pixels() {
            if let index @ 1.. = self.get(x, y) {
                self.set(x, y, ramp.shade(i32::from(index & 7) + steps));
            }
        }
    }
}
