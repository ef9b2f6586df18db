//! Smooth noise in two dimensions, and a seeded stream of random numbers.

use crate::tools::noise::random_fraction;

/// Soft hills between -1 and 1, about one unit across.
pub fn value_noise(x: f64, y: f64, seed: i32) -> f64 {
    let across = smoothstep(x - x.floor());
    let down = smoothstep(y - y.floor());
    let corner =
        |dx, dy| random_fraction(x.floor() as i32 + dx + seed * 131, y.floor() as i32 + dy - seed * 57);
    let row = |dy| corner(0, dy) + (corner(1, dy) - corner(0, dy)) * across;
    (row(0) + (row(1) - row(0)) * down) * 2.0 - 1.0
}

/// Three octaves of `value_noise`.
pub fn fractal_noise(x: f64, y: f64, seed: i32) -> f64 {
    [1.0, 2.1, 4.3]
        .iter()
        .map(|scale| value_noise(x * scale, y * scale, seed + *scale as i32) / scale)
        .sum::<f64>()
        * 0.7
}

/// A stream of random numbers from one seed.
pub struct Random(pub i32);

impl Random {
    pub fn between(&mut self, low: impl Into<f64>, high: impl Into<f64>) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let low = low.into();
        low + (high.into() - low) * random_fraction(self.0, 1)
    }

    /// As far as `reach` either side of 0.
    pub fn within(&mut self, reach: impl Into<f64>) -> f64 {
        self.between(-1, 1) * reach.into()
    }
}

fn smoothstep(part: f64) -> f64 {
    part * part * (3.0 - 2.0 * part)
}
