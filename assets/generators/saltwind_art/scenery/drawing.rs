//! The drawing tools that only Saltwind's scenery uses.

use glam::DVec2;

use crate::palette::Ramp;
use crate::tools::canvas::Canvas;
use crate::tools::noise::random_fraction;
use crate::tools::paint::picture;
use crate::tools::shape::{Shape, rect};

/// A wandering line between -1 and 1, with a corner at each whole number.
pub fn zigzag(at: f64, seed: i32) -> f64 {
    let from = random_fraction(at.floor() as i32, seed);
    let to = random_fraction(at.floor() as i32 + 1, seed);
    (from + (to - from) * (at - at.floor())) * 2.0 - 1.0
}

/// A colour of a range that the engine rotates. Whatever is drawn flows along its phase.
pub fn cycling(ramp: Ramp, phase: i32) -> u8 {
    ramp.shade(phase.rem_euclid(8))
}

/// An opening with a round head.
pub fn arch(left: i32, top: i32, width: i32, height: i32) -> Shape {
    let radius = f64::from(width) / 2.0;
    let middle = f64::from(left) + radius;
    let spring = f64::from(top) + radius;
    rect(middle, spring, 0, height).grown(radius) & rect(left - 1, top - 1, width + 2, height + 1)
}

impl Shape {
    /// Clockwise about the origin, in radians.
    pub fn rotated(&self, angle: f64) -> Self {
        let field = self.field.clone();
        let reach = DVec2::splat(self.min.abs().max(self.max.abs()).length());
        let back = DVec2::from_angle(-angle);
        Self::new(-reach, reach, move |point| field(back.rotate(point)))
    }
}

impl Canvas {
    /// Fills a shape with one colour.
    pub fn flat(&mut self, shape: Shape, ramp: Ramp, shade: i32) {
        self.paint(shape, |_, _| ramp.shade(shade));
    }

    pub fn erase(&mut self, shape: Shape) {
        self.paint(shape, |_, _| 0);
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
